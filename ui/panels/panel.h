#pragma once

#include "document/command_line.h"
#include "document/runs.h"
#include "widgets/controls.h"

#include <QStackedLayout>

namespace gs::ui {

/// All that panels share. They never talk to each other.
struct Context {
  Document& document;
  Results& results;
  Runs& runs;
};

/// A view of the results. One that is hidden catches up when it is shown.
class Panel : public QWidget {
public:
  Panel(const Context& context, const QString& title);

  /// By default `analyze` for the selected column.
  virtual CommandLine command() const;

protected:
  virtual void refresh() = 0;
  void refreshIfVisible();
  void showEvent(QShowEvent* event) override;

  void setBody(QLayout* layout);
  void showBody();
  /// In place of the body.
  void showMessage(const QString& text, Tone tone = Tone::Muted);
  /// Whether an op is selected. If not, says why, or leaves all as it is for an analysis under way.
  bool requireOp();

  /// `verb` for the selected op and column.
  CommandLine commandOnCell(const QString& verb, const QStringList& more = {}) const;

  Document& document;
  Results& results;
  Runs& runs;

private:
  QStackedLayout* pages = new QStackedLayout(this);
  QLabel* message = paragraph({}, "message");
};

/// A panel about the selected cell.
class CellPanel : public Panel {
public:
  using Panel::Panel;

protected:
  /// Called when `insight` is a new one.
  virtual void present() = 0;
  virtual bool needsPlan() const { return true; }
  void refresh() override;

  /// Sets it for the selected column.
  void apply(const std::vector<std::string>& assignments);

  std::shared_ptr<const Insight> insight;
};

} // namespace gs::ui
