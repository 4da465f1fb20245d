#pragma once

#include "panels/panel.h"
#include "widgets/config_field.h"

namespace gs::ui {

/// The lowering config of the selected column.
class ConfigPanel : public CellPanel {
public:
  /// The actions become buttons in its header.
  ConfigPanel(const Context& context, const QList<QAction*>& actions);

  Document::Scope scope() const;

protected:
  void present() override;
  bool needsPlan() const override { return false; }
  void refresh() override;

private:
  QLayout* arrangeFields();
  void assign(const std::string& assignment);

  QComboBox* scopeChoice = comboBox("Applies to", {"", "all targets"});
  std::map<std::string, ConfigField*> fields;
  Notice* notice = new Notice;
};

} // namespace gs::ui
