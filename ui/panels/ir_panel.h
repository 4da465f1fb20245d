#pragma once

#include "driver/diff_lines.h"
#include "panels/panel.h"
#include "widgets/code_pane.h"

#include <QButtonGroup>
#include <QSplitter>

namespace gs::ui {

/// Stages of the selected op side by side.
class IrPanel : public Panel {
public:
  explicit IrPanel(const Context& context);

  CommandLine command() const override;

  /// Shows a line of the selected column, and lights its relatives.
  void reveal(StageLine line);
  void showMainLoops();
  void stepStage(int steps);

protected:
  void refresh() override;

private:
  /// The line that was clicked.
  struct Trace {
    std::shared_ptr<const Lowering> lowering;
    StageLine line;
  };

  QLayout* stageButtons();
  QMenu* arrangements();
  void editPanes(const std::function<void(std::vector<Pane>&)>& edit);
  void matchPaneCount();
  void connectPane(CodePane* pane, size_t index);
  void showTrace(const CodePane* clicked);
  void lightUp(CodePane& pane, std::vector<int> lines, bool scroll);
  void align();
  void showAlignment(const std::vector<AlignedRow>& rows);
  void goToDifference(int direction);
  /// Takes the panes as they are scrolled now, so that none follows another.
  void notePositions();
  void followScroll(size_t index);

  QButtonGroup* stages = new QButtonGroup(this);
  QToolButton* differences = toggleButton("diff", "Diff", "Align the panes and shade what differs");
  QToolButton* together = toggleButton("link", {}, "Scroll the panes together");
  QToolButton* previous = toolButton("up", {}, "Previous difference");
  QToolButton* next = toolButton("down", {}, "Next difference");
  ElidedLabel* status = new ElidedLabel;
  QSplitter* splitter = new QSplitter;
  std::vector<CodePane*> panes;
  std::array<int, Pane::most> scrollPositions{};

  std::optional<Trace> trace;
  std::optional<StageLine> wantedLine;
  Job tracing{Queue::Quick}, aligning{Queue::Quick};
  std::vector<int> differenceRows; ///< where each run of differences starts
  bool aligned = false;
};

} // namespace gs::ui
