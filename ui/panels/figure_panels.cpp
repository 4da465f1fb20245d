#include "panels/figure_panels.h"

#include "driver/diff.h"
#include "plan/teams.h"
#include "style/strings.h"

#include <QClipboard>
#include <QGuiApplication>

namespace gs::ui {
namespace {

void readOut(Figure* figure, ElidedLabel* readout) {
  readout->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  QObject::connect(figure, &Figure::pointedAt, readout, &QLabel::setText);
}

} // namespace

PromotionPanel::PromotionPanel(const Context& context) : CellPanel(context, "Promotion") {
  QToolButton* copy = toolButton("copy", {}, "Copy the attribute");
  connect(copy, &QToolButton::clicked, this,
          [this] { QGuiApplication::clipboard()->setText(qs(*insight->ireeAttribute)); });
  footer = framed("footer",
                  row({label("In IREE's words:", "caption"), attribute, copy}, 6, {14, 1, 6, 1}));
  setBody(stack({scrolled(stack({figure})), footer}));
  setFocusProxy(figure);
}

void PromotionPanel::present() {
  figure->present(insight);
  footer->setVisible(insight->ireeAttribute.has_value());
  attribute->setText(qs(insight->ireeAttribute.value_or("")).simplified());
  attribute->setToolTip(tooltip(attribute->text()));
}

LayoutPanel::LayoutPanel(const Context& context) : CellPanel(context, "Layout") {
  notice->setContentsMargins(10, 10, 10, 0);
  setBody(stack({bar({level, coloring, operand, readout}), notice, scrolled(stack({figure})),
                 framed("footer", row({subject}, 0, {14, 4, 10, 4}))}));
  setFocusProxy(figure);
  readOut(figure, readout);
  connect(level, &QComboBox::activated, this, [this](int index) {
    using enum LayoutFigure::Coloring;
    bool oneSubgroup = static_cast<LayoutFigure::Level>(index) == LayoutFigure::Level::Instruction;
    coloring->setCurrentIndex(static_cast<int>(oneSubgroup ? Lane : Subgroup));
  });
  for (QComboBox* choice : {level, coloring, operand})
    connect(choice, &QComboBox::activated, this, &LayoutPanel::draw);
}

CommandLine LayoutPanel::command() const {
  if (!insight || !insight->config().intrinsic)
    return Panel::command();
  return {{"layout", "--arch", qs(insight->column.setup.target.name()), "--intrinsic",
           qs(insight->config().intrinsic->name)}};
}

void LayoutPanel::present() {
  using enum LayoutFigure::Level;
  bool packed = insight->layouts.packed.has_value();
  if (std::exchange(wasPacked, packed) != packed)
    level->setCurrentIndex(static_cast<int>(packed ? Packed : Instruction));
  draw();
}

void LayoutPanel::draw() {
  using enum LayoutFigure::Level;
  auto shown = static_cast<LayoutFigure::Level>(level->currentIndex());
  std::vector<Notice::Reply> replies;
  if (shown == Packed && !insight->column.pin)
    replies.push_back({"Apply data_tiling=true", [this] { apply({"data_tiling=true"}); }});
  QString whyNot = LayoutFigure::whyNot(*insight, shown);
  notice->tell(noteBadge, whyNot.isEmpty() ? whyNot : whyNot + " Here is the workgroup's tile.",
               replies);
  if (!whyNot.isEmpty())
    shown = Workgroup;
  coloring->setEnabled(shown != Packed);
  std::optional<int> only;
  if (operand->currentIndex())
    only = operand->currentIndex() - 1;
  figure->present(*insight, shown, static_cast<LayoutFigure::Coloring>(coloring->currentIndex()),
                  only);

  const Config& config = insight->config();
  if (shown == Instruction && usesTeams(config))
    subject->setText(
        qformat("{} over {} subgroups. It reads A and B from shared memory, so no lane holds them.",
                config.intrinsic->mnemonic, config.intrinsic->cLayout.subgroupCount()));
  else if (shown == Instruction)
    subject->setText(
        qformat("{} over {} lanes. Point at an element to see all that its lane holds.",
                config.intrinsic->mnemonic, config.subgroupSize));
  else if (shown == Packed)
    subject->setText(qformat("Coloured by place in memory. {}: {}", "ABC"[only.value_or(0)],
                             (*insight->layouts.packed)[only.value_or(0)].text));
  else
    subject->setText(qformat("{}×{} subgroups of {} lanes. An element that several hold shows the "
                             "first.{}",
                             config.subgroups.m, config.subgroups.n, config.subgroupSize,
                             shown == LastWorkgroup ? " Hatched elements are padding." : ""));
  subject->setToolTip(tooltip(subject->text()));
}

BanksPanel::BanksPanel(const Context& context) : CellPanel(context, "Banks") {
  setBody(stack({bar({swap, summary, readout}), scrolled(stack({figure}))}));
  setFocusProxy(figure);
  readOut(figure, readout);
  connect(swap, &QPushButton::clicked, this,
          [this] { apply({nameOf(insight->swizzles[1].swizzle).toStdString()}); });
}

void BanksPanel::present() {
  auto extraCycles = [](const SwizzleCase& each) {
    int cycles = 0;
    for (const SharedAccess& access : each.accesses)
      cycles += access.conflictCycles * access.count;
    return cycles;
  };
  const auto& [own, other] = insight->swizzles;
  figure->present(*insight);
  figure->setVisible(!own.accesses.empty());
  swap->setVisible(!own.accesses.empty() && !usesTeams(insight->config()) && !insight->column.pin);
  swap->setText("Apply " + nameOf(other.swizzle));
  summary->setText(own.accesses.empty()
                       ? (insight->config().promote[0]
                              ? "The copy engine writes shared memory and the matrix unit reads "
                                "it, so no lane touches a bank."
                              : "No operand is promoted, so nothing goes through shared memory.")
                       : qformat(" {} per subgroup and tile, against {}",
                                 counted(extraCycles(own), "extra cycle"), extraCycles(other)));
}

PerformancePanel::PerformancePanel(const Context& context) : CellPanel(context, "Performance") {
  setBody(stack({scrolled(stack({figure}))}));
  setFocusProxy(figure);
  connect(&runs, &Runs::changed, this, &PerformancePanel::refreshIfVisible);
}

void PerformancePanel::refresh() {
  CellPanel::refresh();
  if (!insight || insight != results.insight().value)
    return;
  auto [lowering, error] = results.lowering(insight->column.id);
  PerformanceFigure::Content content{.insight = insight,
                                     .whyNoKernel = error ? sentence(error->what()) : "Compiling…",
                                     .measuredMicroseconds =
                                         runs.measuredMicroseconds(insight->column.id)};
  if (const KernelResources* kernel = lowering ? gemmResources(*lowering) : nullptr)
    content.kernel = *kernel;
  figure->present(std::move(content));
}

} // namespace gs::ui
