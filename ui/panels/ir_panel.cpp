#include "panels/ir_panel.h"

#include "models/line_trace.h"
#include "style/strings.h"
#include "widgets/find_bar.h"

#include <QMenu>
#include <QPainter>

namespace gs::ui {
namespace {

constexpr const char* hint = "Click a line to light what it came from and what it became";

class Legend : public QWidget {
public:
  Legend() { setFixedSize(470, 23); }

protected:
  void paintEvent(QPaintEvent*) override {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    int x = 0;
    auto name = [&](const QString& meaning) {
      painter.setFont(textFont(12));
      painter.setPen(color(Tone::Muted));
      painter.drawText(rect().adjusted(x, 0, 0, 0), Qt::AlignVCenter, meaning);
      x += painter.fontMetrics().horizontalAdvance(meaning) + 12;
    };
    for (const MarkStyle& style : markStyles()) {
      paintMark(painter, style, {x + 6, height() / 2});
      x += 18;
      name(style.meaning);
    }
    painter.fillRect(x, 5, 2, height() - 10, tint(Tone::Accent, 0.55));
    x += 7;
    name("main loop");
  }
};

/// What a pane shows, kept alive for a job.
using Shown = std::pair<std::shared_ptr<const Lowering>, Stage>;

std::vector<Shown> shownIn(const std::vector<CodePane*>& panes) {
  std::vector<Shown> shown;
  for (const CodePane* pane : panes)
    shown.push_back(pane->listing() ? Shown(pane->lowering(), pane->listing()->stage) : Shown());
  return shown;
}

} // namespace

IrPanel::IrPanel(const Context& context) : Panel(context, "IR") {
  QToolButton* loop = toolButton("loop", {}, "Go to the main loop (Ctrl+L)");
  QToolButton* arrange = toolButton("panes", {}, "Arrange the panes");
  arrange->setMenu(arrangements());
  arrange->setPopupMode(QToolButton::InstantPopup);
  splitter->setObjectName("divided");
  splitter->setHandleWidth(1);
  splitter->setChildrenCollapsible(false);
  status->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  QFrame* top =
      bar({stageButtons(), nullptr, previous, next, differences, together, loop, arrange});
  top->layout()->setSpacing(2);
  QVBoxLayout* body = stack(
      {top, splitter, new FindBar, framed("footer", row({new Legend, status}, 8, {10, 0, 10, 0}))});
  body->setStretchFactor(splitter, 1);
  setBody(body);

  previous->hide();
  next->hide();

  connect(loop, &QToolButton::clicked, this, &IrPanel::showMainLoops);
  connect(differences, &QToolButton::toggled, this, &IrPanel::align);
  connect(previous, &QToolButton::clicked, this, [this] { goToDifference(-1); });
  connect(next, &QToolButton::clicked, this, [this] { goToDifference(1); });
}

QLayout* IrPanel::stageButtons() {
  QHBoxLayout* buttons = row({}, 0);
  stages->setExclusive(false);
  for (Stage stage : allStages()) {
    if (buttons->count())
      buttons->addWidget(label("›", "caption"));
    QToolButton* button = toggleButton(nullptr, qs(nameOf(stage)), "Show this stage in every pane");
    button->setObjectName("segment");
    button->setFixedWidth(button->fontMetrics().horizontalAdvance(button->text()) + 14);
    stages->addButton(button, static_cast<int>(stage));
    buttons->addWidget(button);
  }
  connect(stages, &QButtonGroup::idClicked, this, [this](int stage) {
    editPanes([&](std::vector<Pane>& all) {
      // Panes that followed one column through its stages would now all be the same.
      if (std::ranges::count(all, all.front().column, &Pane::column) == all.size() &&
          all.size() > 1)
        all.resize(1);
      for (Pane& pane : all)
        pane.stage = static_cast<Stage>(stage);
    });
  });
  return buttons;
}

QMenu* IrPanel::arrangements() {
  auto* menu = new QMenu(this);
  menu->addAction("One Stage, for Each Target", this, [this] {
    editPanes([this](std::vector<Pane>& all) {
      Stage stage = all.back().stage;
      all.clear();
      for (const Column& column : document.columns())
        all.push_back({column.id, stage});
    });
  });
  menu->addAction("One Target, from Input to Assembly", this, [this] {
    editPanes([column = document.view().column](std::vector<Pane>& all) {
      all = {{column, Stage::Tiled}, {column, Stage::Distributed}, {column, Stage::Isa}};
    });
  });
  QAction* add = menu->addAction("Add a Pane", this, [this] {
    editPanes([](std::vector<Pane>& all) { all.push_back(all.back()); });
  });
  connect(menu, &QMenu::aboutToShow, this,
          [this, add] { add->setEnabled(panes.size() < Pane::most); });
  return menu;
}

CommandLine IrPanel::command() const {
  const View& view = document.view();
  Stage stage = view.selectedStage();
  QStringList options = {"--stage", qs(nameOf(stage))};
  Columns compared;
  for (const Pane& pane : view.panes)
    if (pane.stage == stage && indexOf(compared, pane.column) < 0)
      compared.push_back(document.columns()[indexOf(document.columns(), pane.column)]);
  if (differences->isChecked() && compared.size() > 1)
    return commandFor("diff", document, compared, std::max(0, results.op()), options);
  if (stage == Stage::Binary)
    options.clear();
  return commandOnCell("lower", options);
}

void IrPanel::editPanes(const std::function<void(std::vector<Pane>&)>& edit) {
  View view = document.view();
  edit(view.panes);
  document.setView(view);
  refreshIfVisible();
}

void IrPanel::stepStage(int steps) {
  editPanes([steps](std::vector<Pane>& all) {
    for (Pane& pane : all)
      pane.stage = allStages()[std::clamp<int>(static_cast<int>(pane.stage) + steps, 0,
                                               allStages().size() - 1)];
  });
}

void IrPanel::reveal(StageLine line) {
  wantedLine = line;
  editPanes([&, column = document.view().column](std::vector<Pane>& all) {
    if (std::ranges::count(all, Pane{column, line.stage}) == 0)
      all = {{column, Stage::Promoted}, {column, line.stage}, {column, Stage::Isa}};
  });
}

void IrPanel::showMainLoops() {
  for (CodePane* pane : std::span(panes).first(aligned ? 1 : panes.size()))
    pane->showMainLoop();
  if (!aligned)
    notePositions();
}

void IrPanel::matchPaneCount() {
  size_t wanted = document.view().panes.size();
  if (panes.size() == wanted)
    return;
  while (panes.size() > wanted) {
    panes.back()->hide();
    panes.back()->deleteLater();
    panes.pop_back();
  }
  while (panes.size() < wanted) {
    splitter->addWidget(panes.emplace_back(new CodePane));
    connectPane(panes.back(), panes.size() - 1);
  }
  setFocusProxy(panes.front());
  splitter->setSizes(QList<int>(splitter->count(), width()));
}

void IrPanel::connectPane(CodePane* pane, size_t index) {
  connect(pane, &CodePane::paneChosen, this, [this, index](Pane chosen) {
    editPanes([&](std::vector<Pane>& all) { all[index] = chosen; });
  });
  connect(pane, &CodePane::closeWanted, this, [this, index] {
    editPanes([&](std::vector<Pane>& all) { all.erase(all.begin() + index); });
  });
  connect(&pane->code(), &CodeView::currentLineChanged, this, [this, pane](int line) {
    if (!pane->listing())
      return;
    trace = {pane->lowering(), {pane->listing()->stage, line}};
    showTrace(pane);
  });
  // Only the wheel moves the scroll bar with a signal, but every scroll ends in a paint.
  connect(&pane->code(), &CodeView::SCN_PAINTED, this, [this, index] { followScroll(index); });
}

void IrPanel::refresh() {
  bool hasOp = requireOp();
  if (!hasOp && !results.isAnalyzing())
    return;
  if (hasOp)
    showBody();
  std::vector<Shown> before = shownIn(panes);
  matchPaneCount();
  const View& view = document.view();
  for (QAbstractButton* button : stages->buttons())
    button->setChecked(
        std::ranges::count(view.panes, static_cast<Stage>(stages->id(button)), &Pane::stage) > 0);
  bool traceIsCurrent = false, fresh = false;
  for (size_t i = 0; i < panes.size(); ++i) {
    Pane pane = view.panes[i];
    panes[i]->setChoices(document.columns(), pane, panes.size() > 1);
    fresh |= panes[i]->present(results.lowering(pane.column), pane.stage);
    if (wantedLine && pane == Pane{view.column, wantedLine->stage} && panes[i]->listing()) {
      trace = {panes[i]->lowering(), *std::exchange(wantedLine, std::nullopt)};
      fresh = true;
    }
    traceIsCurrent |= trace && trace->lowering == panes[i]->lowering();
  }
  notePositions();
  if (!traceIsCurrent)
    trace.reset();
  if (fresh || shownIn(panes) != before) {
    align();
    showTrace(nullptr);
  }
}

void IrPanel::showTrace(const CodePane* clicked) {
  if (!trace) {
    tracing.cancel();
    for (CodePane* pane : panes)
      pane->light({});
    return;
  }
  tracing.start(
      [from = *trace, shown = shownIn(panes)](const std::stop_token&) {
        std::vector<std::vector<int>> related;
        for (const auto& [lowering, stage] : shown)
          related.push_back(lowering ? relatedLines(*from.lowering, from.line, *lowering, stage)
                                     : std::vector<int>());
        return related;
      },
      [this, clicked](const Answer<std::vector<std::vector<int>>>& related) {
        for (size_t i = 0; related.value && i < panes.size(); ++i)
          lightUp(*panes[i], (*related.value)[i], panes[i] != clicked && !aligned);
        if (!aligned)
          notePositions();
      });
}

void IrPanel::lightUp(CodePane& pane, std::vector<int> lines, bool scroll) {
  pane.light(std::move(lines));
  if (!scroll || pane.litLines().empty())
    return;
  // Of many lit lines, show one that does what the clicked line does, in the main loop if possible.
  const std::vector<Listing::Line>& origin = trace->lowering->listing(trace->line.stage)->lines;
  Listing::Mark mark = origin[std::min<size_t>(trace->line.line, origin.size()) - 1].mark;
  const Listing& listing = *pane.listing();
  int best = std::ranges::max(pane.litLines(), {}, [&](int line) {
    return std::tuple(listing.lines[line - 1].mark == mark,
                      line >= listing.mainLoopFirst && line <= listing.mainLoopLast,
                      pane.code().isOnScreen(line));
  });
  pane.code().goToLine(best);
}

void IrPanel::align() {
  aligning.cancel();
  if (std::exchange(aligned, false))
    for (CodePane* pane : panes) {
      pane->code().clearFlags();
      pane->code().shade(CodeView::Shade::Changed, {});
      pane->code().shade(CodeView::Shade::Added, {});
    }
  previous->hide();
  next->hide();
  status->setText(hint);
  if (!differences->isChecked())
    return;
  std::vector<Shown> shown = shownIn(panes);
  if (shown.size() < 2 || std::ranges::count(shown, Shown()) > 0)
    return status->setText("A diff needs a listing in each of two or more panes");
  aligning.start(
      [shown](const std::stop_token&) {
        std::vector<const Listing*> texts;
        for (const auto& [lowering, stage] : shown)
          texts.push_back(lowering->listing(stage));
        return alignLines(texts);
      },
      [this](const Answer<std::vector<AlignedRow>>& rows) {
        if (rows.value)
          showAlignment(*rows.value);
      });
}

void IrPanel::showAlignment(const std::vector<AlignedRow>& rows) {
  int topLine = panes.front()->code().visibleLines().front().first;
  for (size_t i = 0; i < panes.size(); ++i) {
    std::vector<int> changed, added;
    std::map<int, int> gapsAfter;
    int last = 1;
    for (const AlignedRow& row : rows) {
      if (row.lines[i] == AlignedRow::gap) {
        ++gapsAfter[last];
        continue;
      }
      last = row.lines[i] + 1;
      if (!row.same)
        (std::ranges::count(row.lines, AlignedRow::gap) ? added : changed).push_back(last);
    }
    CodeView& code = panes[i]->code();
    code.pad(gapsAfter);
    code.shade(CodeView::Shade::Changed, changed);
    code.shade(CodeView::Shade::Added, added);
  }
  differenceRows.clear();
  for (size_t row = 0; row < rows.size(); ++row)
    if (!rows[row].same && (row == 0 || rows[row - 1].same))
      differenceRows.push_back(row);
  aligned = true;
  previous->show();
  next->show();
  status->setText(differenceRows.empty()
                      ? "The same, but for numbering"
                      : qformat("{} of {} rows differ: ~ changed, + missing elsewhere",
                                std::ranges::count(rows, false, &AlignedRow::same), rows.size()));
  panes.front()->code().bringToTop(topLine + CodeView::rowsAbove);
  for (CodePane* pane : panes)
    pane->code().setFirstVisibleLine(panes.front()->code().firstVisibleLine());
  notePositions();
}

void IrPanel::goToDifference(int direction) {
  if (differenceRows.empty())
    return;
  CodeView& code = panes.front()->code();
  int here = code.firstVisibleLine() + CodeView::rowsAbove, count = differenceRows.size();
  int index = direction > 0
                  ? std::ranges::upper_bound(differenceRows, here) - differenceRows.begin()
                  : std::ranges::lower_bound(differenceRows, here) - differenceRows.begin() - 1;
  code.setFirstVisibleLine(
      std::max(0, differenceRows[(index + count) % count] - CodeView::rowsAbove));
}

void IrPanel::notePositions() {
  for (size_t i = 0; i < panes.size(); ++i)
    scrollPositions[i] = panes[i]->code().firstVisibleLine();
}

void IrPanel::followScroll(size_t index) {
  if (index >= panes.size())
    return;
  int position = panes[index]->code().firstVisibleLine();
  int moved = position - std::exchange(scrollPositions[index], position);
  if (!moved || !(aligned || together->isChecked()))
    return;
  for (size_t i = 0; i < panes.size(); ++i)
    if (CodeView& code = panes[i]->code(); i != index)
      code.setFirstVisibleLine(aligned ? position : std::max(0, code.firstVisibleLine() + moved));
  notePositions();
}

} // namespace gs::ui
