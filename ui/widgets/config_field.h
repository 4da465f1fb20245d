#pragma once

#include "document/insight.h"
#include "widgets/controls.h"

namespace gs::ui {

/// One key of the config: the planner's choice in grey until the user makes another.
class ConfigField : public QWidget {
public:
  /// `assign` is given `KEY=VALUE` or `KEY=auto`.
  ConfigField(const ConfigKey& key, std::function<void(const std::string&)> assign);

  void present(const std::optional<QString>& set, const QString& planned,
               const std::vector<Choice>& choices);

private:
  QLayout* operandButtons();
  void createCombo();
  void choose(const QString& value);
  void fillCombo(const QString& planned, const std::vector<Choice>& choices);

  const ConfigKey& key;
  std::function<void(const std::string&)> assign;
  QLabel* name;
  QToolButton* reset;
  QComboBox* combo = nullptr;
  std::vector<QToolButton*> operands;
};

} // namespace gs::ui
