#include "widgets/target_chips.h"

#include "style/strings.h"
#include "widgets/target_picker.h"

#include <QScrollArea>

namespace gs::ui {

TargetChips::TargetChips(Document& document) : document(document) {
  connect(add, &QToolButton::clicked, this, &TargetChips::pickTarget);
  auto* area = static_cast<QScrollArea*>(scrolled(row({chips, add, nullptr}, 5)));
  area->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  area->setFocusPolicy(Qt::NoFocus);
  area->setFixedHeight(38);
  setLayout(row({label("Targets", "caption"), area}, 8));
  connect(&document, &Document::viewChanged, this, &TargetChips::rebuild);
}

void TargetChips::pickTarget() {
  new TargetPicker(add, [this](const Target& target) { document.addTarget(target); });
}

QWidget* TargetChips::chipFor(const Column& column) {
  const Target& target = column.setup.target;
  QToolButton* name =
      toolButton(column.pin ? "pin" : nullptr, column.label(),
                 qformat("{} {}, {}; estimates are for {}", target.arch->vendor,
                         target.arch->family, target.arch->name, target.device->label));
  QToolButton* remove = toolButton("close", {}, "Remove " + column.label());
  name->setIconSize({13, 13});
  remove->setIconSize({13, 13});
  remove->setEnabled(document.canRemove(column.id));
  connect(name, &QToolButton::clicked, this,
          [this, id = column.id] { document.select(document.view().op, id); });
  connect(remove, &QToolButton::clicked, this,
          [this, id = column.id] { document.removeColumn(id); });
  QFrame* chip = framed("chip", row({name, remove}, 0, {6, 0, 4, 0}));
  chip->setFixedHeight(26);
  return chip;
}

void TargetChips::rebuild() {
  std::vector<std::pair<int, QString>> wanted;
  for (const Column& column : document.columns())
    wanted.emplace_back(column.id, column.label());
  if (std::exchange(shown, wanted) != wanted) {
    empty(chips);
    chipOf.clear();
    for (const Column& column : document.columns())
      chips->addWidget(chipOf[column.id] = chipFor(column));
  }
  for (auto [id, chip] : chipOf)
    setFlag(chip, "current", id == document.view().column);
}

} // namespace gs::ui
