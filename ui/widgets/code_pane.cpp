#include "widgets/code_pane.h"

#include "driver/diff.h"
#include "style/strings.h"
#include "support/text.h"

#include <QMouseEvent>
#include <QPainter>

namespace gs::ui {
namespace {

QString factsOf(const Lowering& lowering) {
  const KernelResources* kernel = gemmResources(lowering);
  if (!kernel)
    return {};
  QStringList facts;
  facts << (kernel->registers ? qformat("{} reg", *kernel->registers)
                              : qformat("≈ {} reg", lowering.plan.estimate.registersPerLane));
  if (kernel->spills.value_or(0))
    facts << qformat("{} spilled", *kernel->spills);
  facts << qs(formatBytes(kernel->sharedBytes));
  return facts.join(" · ");
}

/// Where a reader would start: a little above the main loop's first matrix instruction.
int landmarkOf(const Listing& listing) {
  constexpr int lead = 4;
  int first = std::max(1, listing.mainLoopFirst);
  for (int line = first; line <= std::ssize(listing.lines); ++line)
    if (listing.lines[line - 1].mark == Listing::Mark::Matrix)
      return std::max(first, line - lead);
  return first;
}

} // namespace

std::span<const MarkStyle> markStyles() {
  static constexpr MarkStyle styles[] = {
      {Listing::Mark::Matrix, 'M', Tone::Good, "matrix"},
      {Listing::Mark::Shared, 'S', Tone::Info, "shared memory"},
      {Listing::Mark::Global, 'G', Tone::Warning, "global memory"},
      {Listing::Mark::Barrier, 'B', Tone::Bad, "barrier"}};
  return styles;
}

void paintMark(QPainter& painter, const MarkStyle& style, QPoint center) {
  QRect box(center.x() - 6, center.y() - 6, 13, 13);
  painter.setPen(Qt::NoPen);
  painter.setBrush(tint(style.tone, 0.18));
  painter.drawRoundedRect(box, 3, 3);
  painter.setPen(color(style.tone));
  painter.setFont(textFont(9, QFont::Bold));
  painter.drawText(box, Qt::AlignCenter, QChar(style.letter));
}

/// The whole listing in a strip: its marks, its lit lines, and the part on screen.
class CodePane::Overview : public QWidget {
public:
  explicit Overview(CodePane& pane) : pane(pane) {
    setFixedWidth(12);
    setToolTip("The whole listing; click to go there");
    connect(pane.view, &CodeView::SCN_PAINTED, this, qOverload<>(&QWidget::update));
  }

protected:
  void paintEvent(QPaintEvent*) override {
    QPainter painter(this);
    painter.fillRect(rect(), color(Tone::Raised));
    const Listing* listing = pane.listing();
    std::vector<std::pair<int, QRect>> onScreen = pane.view->visibleLines();
    if (!listing || onScreen.empty())
      return;
    auto yOf = [&](int line) { return int64_t{line - 1} * height() / pane.view->lines(); };
    int top = yOf(onScreen.front().first);
    painter.fillRect(0, top, width(), std::max<int>(yOf(onScreen.back().first + 1) - top, 8),
                     color(Tone::Border));
    int lastY = -1;
    for (int line = 1; line <= std::ssize(listing->lines); ++line)
      if (const MarkStyle* style = pane.markOf(line); style && yOf(line) != lastY)
        painter.fillRect(5, lastY = yOf(line), 6, 1, color(style->tone));
    for (int line : pane.lit)
      painter.fillRect(0, yOf(line), 4, 2, color(Tone::Highlight));
  }
  void mousePressEvent(QMouseEvent* event) override {
    pane.view->bringToTop(std::max(1, event->pos().y() * pane.view->lines() / height()));
  }
  void mouseMoveEvent(QMouseEvent* event) override { mousePressEvent(event); }

private:
  CodePane& pane;
};

CodePane::CodePane() : overview(new Overview(*this)) {
  view->setReadOnly(true);
  view->setTabWidth(1);
  view->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  view->SendScintilla(CodeView::SCI_SETVSCROLLBAR, false);
  for (Stage stage : allStages())
    stageChoice->addItem(qs(nameOf(stage)));
  for (QComboBox* choice : {columnChoice, stageChoice}) {
    choice->setObjectName("flat");
    choice->setMinimumWidth(40);
    connect(choice, &QComboBox::activated, this, [this] {
      Q_EMIT paneChosen(
          {columnChoice->currentData().toInt(), allStages()[stageChoice->currentIndex()]});
    });
  }
  columnChoice->setFont(textFont(13, QFont::DemiBold));
  facts->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  close->setObjectName("small");
  connect(close, &QToolButton::clicked, this, &CodePane::closeWanted);
  notice->setContentsMargins(8, 8, 8, 8);
  QHBoxLayout* text = row({gutter, view, overview}, 0);
  QVBoxLayout* layout =
      stack({framed("paneHeader", row({columnChoice, stageChoice, facts, close}, 1, {3, 2, 3, 2})),
             notice, text});
  layout->setStretchFactor(text, 1);
  setLayout(layout);
  setFocusProxy(view);

  gutter->paintLine = std::bind_front(&CodePane::paintMargin, this);
  gutter->tipOf = [this](int line) { return markOf(line) ? markOf(line)->meaning : ""; };
}

void CodePane::setChoices(const Columns& columns, Pane pane, bool closable) {
  bool same = columnChoice->count() == columns.size();
  for (int i = 0; same && i < columnChoice->count(); ++i)
    same = columnChoice->itemData(i) == columns[i].id &&
           columnChoice->itemText(i) == columns[i].label();
  if (!same) {
    columnChoice->clear();
    for (const Column& column : columns)
      columnChoice->addItem(column.label(), column.id);
  }
  columnChoice->setCurrentIndex(indexOf(columns, pane.column));
  stageChoice->setCurrentIndex(static_cast<int>(pane.stage));
  // As wide as what they show, which leaves the rest of a narrow pane to the facts.
  for (QComboBox* choice : {columnChoice, stageChoice})
    choice->setMaximumWidth(choice->fontMetrics().horizontalAdvance(choice->currentText()) + 29);
  for (QComboBox* choice : {columnChoice, stageChoice})
    choice->view()->setMinimumWidth(choice->view()->sizeHintForColumn(0) + 12);
  close->setVisible(closable);
}

bool CodePane::present(const Answer<Lowering>& answer, Stage stage) {
  bool waiting = !answer.value && !answer.error;
  view->setDimmed(waiting);
  if (answer.value && answer.value == shown && stage == shownStage)
    return false;
  shown = answer.value;
  shownStage = stage;
  light({});
  facts->setText(waiting ? "compiling…" : shown ? factsOf(*shown) : "");
  facts->setToolTip(shown ? "Registers per lane, and shared memory per workgroup" : "");
  if (answer.error)
    notice->tell(failureBadge, sentence(answer.error->what()));
  else if (shown)
    notice->tell(noteBadge, stage == Stage::Binary || !listing()
                                ? qformat("{}", fmt::join(shown->notes, "\n"))
                                : "");
  if (waiting)
    return false;

  const Listing* text = listing();
  int offset = view->firstVisibleLine() - landmark;
  view->setCode(text ? std::string_view(text->text) : "", text ? *text->syntax : plainSyntax);
  if (!text) {
    view->setMarginWidth(0, 0);
    subject.reset();
    return false;
  }
  // After an edit the same part of the same kernel stays in view.
  std::tuple now{shown->request.op, shown->request.setup.target, stage};
  landmark = landmarkOf(*text);
  if (std::exchange(subject, now) == now)
    view->setFirstVisibleLine(std::max(0, landmark + offset));
  else
    view->bringToTop(landmark);
  return true;
}

void CodePane::light(std::vector<int> lines) {
  lit = std::move(lines);
  view->shade(CodeView::Shade::Lit, lit);
  overview->update();
}

void CodePane::showMainLoop() {
  if (listing() && listing()->mainLoopFirst)
    view->bringToTop(listing()->mainLoopFirst);
}

const MarkStyle* CodePane::markOf(int line) const {
  const Listing* text = listing();
  if (!text || line < 1 || line > text->lines.size())
    return nullptr;
  auto found = std::ranges::find(markStyles(), text->lines[line - 1].mark, &MarkStyle::mark);
  return found == markStyles().end() ? nullptr : &*found;
}

void CodePane::paintMargin(QPainter& painter, int line, QRect row) const {
  const Listing* text = listing();
  if (text && line >= text->mainLoopFirst && line <= text->mainLoopLast)
    painter.fillRect(1, row.top(), 2, row.height(), tint(Tone::Accent, 0.55));
  if (const MarkStyle* style = markOf(line))
    paintMark(painter, *style, {12, row.center().y()});
  bool added = view->isShaded(CodeView::Shade::Added, line);
  if (added || view->isShaded(CodeView::Shade::Changed, line)) {
    painter.setFont(codeFont(11));
    painter.setPen(color(added ? Tone::Good : Tone::Warning));
    painter.drawText(row, Qt::AlignRight | Qt::AlignVCenter, added ? "+" : "~");
  }
}

} // namespace gs::ui
