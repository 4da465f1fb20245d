#include "panels/config_panel.h"

#include "style/strings.h"

namespace gs::ui {
namespace {

/// The keys of each row with their shares of its width. Any other key follows, three to a row.
const std::vector<std::vector<std::pair<std::string, int>>> arrangement = {
    {{"intrinsic", 21}, {"subgroup_size", 10}},
    {{"workgroup", 11}, {"subgroups", 10}, {"stages", 10}},
    {{"promote_operands", 11}, {"copy", 10}, {"swizzle", 10}},
    {{"split_k", 8}, {"cluster", 8}, {"data_tiling", 9}, {"tf32", 9}},
};

} // namespace

ConfigPanel::ConfigPanel(const Context& context, const QList<QAction*>& actions)
    : CellPanel(context, "Config") {
  scopeChoice->setObjectName("flat");
  scopeChoice->setToolTip("The targets that a change applies to. It holds for all their ops.");
  QFrame* top = bar({label("Config", "title"), label("for", "caption"), scopeChoice, nullptr});
  for (QAction* action : actions)
    top->layout()->addWidget(actionButton(action, Qt::ToolButtonIconOnly));
  // Below the fields, which must not move away from the pointer.
  notice->setContentsMargins(8, 4, 8, 4);
  setBody(stack({top, scrolled(stack({arrangeFields(), nullptr}, 0, {10, 7, 10, 6})), notice}));
  setFocusProxy(scopeChoice);
}

QLayout* ConfigPanel::arrangeFields() {
  for (const ConfigKey& key : configKeys())
    fields[std::string(key.name)] =
        new ConfigField(key, std::bind_front(&ConfigPanel::assign, this));
  std::map<std::string, ConfigField*> unplaced = fields;
  QVBoxLayout* rows = stack({}, 5);
  QHBoxLayout* last = nullptr;
  for (const auto& keys : arrangement) {
    rows->addLayout(last = row({}));
    for (const auto& [key, share] : keys)
      last->addWidget(unplaced.extract(key).mapped(), share);
  }
  for (const auto& [key, field] : unplaced) {
    if (last->count() == 3)
      rows->addLayout(last = row({}));
    last->addWidget(field, 1);
  }
  return rows;
}

Document::Scope ConfigPanel::scope() const {
  return scopeChoice->currentIndex() ? Document::Scope::AllTargets : Document::Scope::OneColumn;
}

void ConfigPanel::assign(const std::string& assignment) {
  try {
    Columns before = document.columns();
    document.set(assignment, scope());
    if (document.columns() == before)
      present();
  } catch (const Error& error) {
    present();
    notice->tell(failureBadge, sentence(error.what()));
  }
}

void ConfigPanel::refresh() {
  scopeChoice->setItemText(0, document.selectedColumn().label());
  CellPanel::refresh();
}

void ConfigPanel::present() {
  std::map<std::string, QString> planned, set;
  if (insight->cell.plan)
    for (const auto& [key, value] : describe(insight->config()))
      planned[key] = qs(value);
  for (const std::string& assignment : insight->column.setup.settings.assignments())
    set[assignment.substr(0, assignment.find('='))] = qs(assignment).section('=', 1);
  for (const auto& [key, field] : fields) {
    field->present(set.contains(key) ? std::optional(set[key]) : std::nullopt,
                   planned.contains(key) ? planned[key] : "auto", insight->choices.at(key));
    field->setEnabled(!insight->column.pin);
  }
  if (!insight->cell.plan)
    notice->tell(failureBadge, sentence(insight->cell.refusal));
  else
    notice->tell(noteBadge, insight->column.pin ? "A pinned config does not change." : "");
}

} // namespace gs::ui
