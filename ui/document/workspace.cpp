#include "document/workspace.h"

#include "style/strings.h"

#include <QFileInfo>
#include <QSaveFile>

#include <nlohmann/json.hpp>

namespace gs::ui {
namespace {

using Json = nlohmann::ordered_json;

Workspace fromJson(const Json& json) {
  if (int version = json.at("gemmscope_workspace"); version != Workspace::version)
    badInput("the workspace has version {}, and this gemmscope reads version {}", version,
             Workspace::version);
  const Json &source = json.at("source"), &view = json.at("view");
  Workspace workspace{
      .source = {source.at("name"), source.at("text")},
      .streamedFrom = qs(source.value("streamed_from", "")),
      .view = {.op = view.at("op"), .column = view.at("column"), .tab = qs(view.value("tab", ""))}};
  for (const Json& column : json.at("columns")) {
    std::vector<std::string> assignments = column.at("set");
    Setup setup{findTarget(column.at("target").get<std::string>()), Settings::parse(assignments)};
    workspace.columns.push_back(
        {static_cast<int>(workspace.columns.size()), setup, column.value("pin", 0)});
  }
  if (workspace.columns.empty())
    badInput("the workspace has no targets");
  for (const Json& pane : view.at("panes"))
    workspace.view.panes.push_back(
        {pane.at("column"), parseStage(pane.at("stage").get<std::string>())});
  return workspace;
}

} // namespace

QString Column::label() const {
  return pin ? qformat("{} pin {}", setup.target.label(), pin) : qs(setup.target.label());
}

Stage View::selectedStage() const {
  auto own = std::ranges::find(panes.rbegin(), panes.rend(), column, &Pane::column);
  return (own == panes.rend() ? panes.back() : *own).stage;
}

int indexOf(const Columns& columns, int id) {
  auto found = std::ranges::find(columns, id, &Column::id);
  return found == columns.end() ? -1 : static_cast<int>(found - columns.begin());
}

Columns columnsFor(std::span<const Setup> setups) {
  Columns columns;
  for (const Setup& setup : setups)
    columns.push_back({static_cast<int>(columns.size()), setup});
  return columns;
}

bool isWorkspaceFile(const QString& path) {
  return path.endsWith(Workspace::suffix, Qt::CaseInsensitive);
}

std::string toJsonText(const Workspace& workspace) {
  Json source = {{"name", workspace.source.name}, {"text", workspace.source.text}};
  if (!workspace.streamedFrom.isEmpty())
    source["streamed_from"] = workspace.streamedFrom.toStdString();
  Json columns = Json::array(), panes = Json::array();
  for (const Column& column : workspace.columns)
    columns.push_back({{"target", column.setup.target.name()},
                       {"set", column.setup.settings.assignments()},
                       {"pin", column.pin}});
  for (const Pane& pane : workspace.view.panes)
    panes.push_back(
        {{"column", indexOf(workspace.columns, pane.column)}, {"stage", nameOf(pane.stage)}});
  Json json = {{"gemmscope_workspace", Workspace::version},
               {"columns", columns},
               {"view",
                {{"op", workspace.view.op},
                 {"column", indexOf(workspace.columns, workspace.view.column)},
                 {"tab", workspace.view.tab.toStdString()},
                 {"panes", panes}}},
               {"source", source}};
  return json.dump(1, ' ', false, Json::error_handler_t::replace) + '\n';
}

Workspace readWorkspace(const QString& path) {
  std::string json = readBytes(path);
  try {
    return fromJson(Json::parse(json));
  } catch (const Json::exception& error) {
    std::string_view message = error.what();
    badInput("{} is not a gemmscope workspace: {}", path, message.substr(message.find(' ') + 1));
  } catch (const Error& error) {
    badInput("{}: {}", path, error.what());
  }
}

Workspace loadWorkspace(const QString& path, const Columns& columns) {
  QFileInfo file(path);
  Workspace workspace{.source = {.name = file.fileName().toStdString()}, .columns = columns};
  if (isWorkspaceFile(path))
    workspace = readWorkspace(path);
  else if (file.size() > Workspace::mostEditedBytes)
    workspace.streamedFrom = file.absoluteFilePath();
  else
    workspace.source.text = readBytes(path);
  workspace.path = file.absoluteFilePath();
  return workspace;
}

std::string readBytes(const QString& path) {
  // A workspace holds its source escaped, and a device or pipe does not tell its size.
  constexpr int64_t mostBytes = 4 * Workspace::mostEditedBytes;
  QFile file(path);
  if (!file.open(QFile::ReadOnly))
    badInput("cannot read {}: {}", path, file.errorString());
  QByteArray bytes = file.read(mostBytes + 1);
  if (bytes.size() > mostBytes)
    badInput("cannot read {}: it is larger than {} MiB", path, mostBytes >> 20);
  return bytes.toStdString();
}

void writeAtomically(const QString& path, std::string_view bytes) {
  QSaveFile file(path);
  if (!file.open(QFile::WriteOnly) || file.write(bytes.data(), bytes.size()) < 0 || !file.commit())
    badInput("cannot write {}: {}", path, file.errorString());
}

} // namespace gs::ui
