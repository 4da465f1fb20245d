#pragma once

#include "document/workspace.h"
#include "jobs/job.h"
#include "widgets/controls.h"
#include "widgets/gutter.h"

namespace gs::ui {

/// How a kind of line is marked.
struct MarkStyle {
  Listing::Mark mark;
  char letter;
  Tone tone;
  const char* meaning;
};
std::span<const MarkStyle> markStyles();
void paintMark(QPainter& painter, const MarkStyle& style, QPoint center);

/// One stage of one column's kernel.
class CodePane : public QWidget {
  Q_OBJECT

public:
  CodePane();

  void setChoices(const Columns& columns, Pane pane, bool closable);
  /// While there is no answer yet, the old text stays, dimmed. Returns whether the text is new.
  bool present(const Answer<Lowering>& answer, Stage stage);

  /// Both are null while the pane has nothing current.
  const std::shared_ptr<const Lowering>& lowering() const { return shown; }
  const Listing* listing() const { return shown ? shown->listing(shownStage) : nullptr; }
  CodeView& code() const { return *view; }

  void light(std::vector<int> lines);
  const std::vector<int>& litLines() const { return lit; }
  void showMainLoop();

Q_SIGNALS:
  void paneChosen(Pane pane);
  void closeWanted();

private:
  class Overview;

  void paintMargin(QPainter& painter, int line, QRect row) const;
  const MarkStyle* markOf(int line) const;

  QComboBox *columnChoice = comboBox("Target"), *stageChoice = comboBox("Stage");
  ElidedLabel* facts = new ElidedLabel;
  QToolButton* close = toolButton("close", {}, "Close this pane");
  Notice* notice = new Notice;
  CodeView* view = new CodeView("Listing");
  Gutter* gutter = new Gutter(view, 27);
  QWidget* overview;

  std::shared_ptr<const Lowering> shown;
  Stage shownStage = Stage::Input;
  /// What the text in the view is of, even when that is no longer current.
  std::optional<std::tuple<int, Target, Stage>> subject;
  int landmark = 1;
  std::vector<int> lit;
};

} // namespace gs::ui
