#include "widgets/config_field.h"

#include "style/strings.h"

#include <QAbstractItemView>
#include <QLineEdit>

namespace gs::ui {

ConfigField::ConfigField(const ConfigKey& key, std::function<void(const std::string&)> assign)
    : key(key), assign(std::move(assign)), name(label(qs(key.name), "key")),
      reset(toolButton("reset", {}, qformat("Let the planner choose {}", key.name))) {
  name->setToolTip(tooltip(sentence(key.meaning)));
  name->setFixedHeight(15);
  reset->setObjectName("small");
  reset->setIconSize({11, 11});
  reset->setFixedSize(15, 15);
  reset->hide();
  connect(reset, &QToolButton::clicked, this, [this] { choose("auto"); });
  QLayout* heading = row({name, reset, nullptr}, 2, {1, 0, 0, 0});
  if (key.name == "promote_operands") {
    setLayout(stack({heading, operandButtons()}, 1));
  } else {
    createCombo();
    setLayout(stack({heading, combo}, 1));
  }
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

QLayout* ConfigField::operandButtons() {
  QHBoxLayout* buttons = row({}, 3);
  for (const char* operand : {"A", "B", "C"}) {
    QToolButton* button =
        toggleButton(nullptr, operand, qformat("Stage {} through shared memory", operand));
    button->setObjectName("operand");
    button->setAccessibleName(qformat("promote {}", operand));
    button->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    connect(button, &QToolButton::clicked, this, [this] {
      QStringList promoted;
      for (size_t i = 0; i < operands.size(); ++i)
        if (operands[i]->isChecked())
          promoted << QString::number(i);
      choose(promoted.isEmpty() ? "none" : promoted.join(','));
    });
    operands.push_back(button);
    buttons->addWidget(button);
  }
  return buttons;
}

void ConfigField::createCombo() {
  combo = comboBox(qs(key.name));
  combo->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
  combo->setObjectName("planned");
  combo->setInsertPolicy(QComboBox::NoInsert);
  combo->setEditable(key.open && key.name != "intrinsic");
  connect(combo, &QComboBox::activated, this,
          [this](int index) { choose(combo->itemData(index).toString()); });
  if (QLineEdit* edit = combo->lineEdit()) {
    combo->setCompleter(nullptr);
    connect(edit, &QLineEdit::editingFinished, this, [this, edit] {
      if (!edit->isModified())
        return;
      edit->setModified(false);
      choose(edit->text().trimmed().isEmpty() ? "auto" : edit->text());
    });
  }
}

void ConfigField::choose(const QString& value) {
  assign(fmt::format("{}={}", key.name, value));
}

void ConfigField::fillCombo(const QString& planned, const std::vector<Choice>& choices) {
  combo->clear();
  combo->addItem("auto", "auto");
  for (const Choice& choice : choices) {
    int index = combo->count();
    combo->addItem(qs(choice.value), qs(choice.value));
    if (choice.refusal.empty())
      continue;
    combo->setItemIcon(index, icon("refused", Tone::Bad));
    combo->setItemData(index, color(Tone::Muted), Qt::ForegroundRole);
    combo->setItemData(index, tooltip(sentence(choice.refusal)), Qt::ToolTipRole);
  }
  combo->view()->setMinimumWidth(combo->view()->sizeHintForColumn(0) + 16);
  if (combo->isEditable())
    combo->lineEdit()->setPlaceholderText(planned);
  else
    combo->setPlaceholderText(planned);
}

void ConfigField::present(const std::optional<QString>& set, const QString& planned,
                          const std::vector<Choice>& choices) {
  setFlag(name, "set", set.has_value());
  reset->setVisible(set.has_value());
  for (size_t i = 0; i < operands.size(); ++i) {
    operands[i]->setChecked(set.value_or(planned).contains(QString::number(i)));
    setFlag(operands[i], "set", set.has_value());
  }
  if (!combo)
    return;
  QSignalBlocker notAnEdit(combo);
  fillCombo(planned, choices);
  if (set && combo->findData(*set) < 0)
    combo->addItem(*set, *set);
  combo->setCurrentIndex(set ? combo->findData(*set) : -1);
  setFlag(combo, "set", set.has_value());
}

} // namespace gs::ui
