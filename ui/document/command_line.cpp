#include "document/command_line.h"

#include "style/strings.h"
#include "support/shell.h"

#include <QDir>

namespace gs::ui {
namespace {

QString quoted(const QStringList& arguments) {
  std::vector<std::string> words = {"gemmscope"};
  for (const QString& argument : arguments)
    words.push_back(argument.toStdString());
  return qs(shellCommand(words));
}

/// What turns the first column into another.
QString changesFrom(const Setup& first, const Setup& other) {
  QStringList changes = {"arch=" + qs(other.target.name())};
  std::vector<std::string> before = first.settings.assignments(),
                           after = other.settings.assignments();
  auto keyOf = [](const std::string& assignment) { return qs(assignment).section('=', 0, 0); };
  for (const std::string& assignment : before)
    if (std::ranges::count(after, keyOf(assignment), keyOf) == 0)
      changes << keyOf(assignment) + "=auto";
  for (const std::string& assignment : after)
    if (std::ranges::count(before, assignment) == 0)
      changes << qs(assignment);
  return changes.join(' ');
}

QString fileHolding(const Document& document) {
  const Workspace& workspace = document.workspace();
  if (!workspace.streamedFrom.isEmpty())
    return workspace.streamedFrom;
  if (workspace.path.isEmpty() || isWorkspaceFile(workspace.path) || document.isSourceEdited())
    return {};
  QString relative = QDir::current().relativeFilePath(workspace.path);
  return relative.startsWith("..") || relative.startsWith('-') ? workspace.path : relative;
}

} // namespace

QString CommandLine::shown() const {
  return quoted(arguments) + (input ? " <<'EOF' …" : "");
}

QString CommandLine::script() const {
  if (!input)
    return quoted(arguments);
  QString text = qs(*input), end = "EOF";
  while (text.contains(end))
    end += '_';
  return qformat("{} <<'{}'\n{}{}{}\n", quoted(arguments), end, text,
                 text.endsWith('\n') ? "" : "\n", end);
}

CommandLine commandFor(const QString& verb, const Document& document, const Columns& columns,
                       std::optional<int> op, const QStringList& more) {
  CommandLine command{{verb}};
  QStringList& arguments = command.arguments;
  if (!document.sourceOptions().isEmpty()) {
    arguments << document.sourceOptions();
  } else if (QString file = fileHolding(document); !file.isEmpty()) {
    arguments << file;
  } else {
    arguments << "-";
    command.input = document.workspace().source.text;
  }

  const Setup& first = columns.front().setup;
  QStringList targets, versus;
  for (const Column& column : columns) {
    if (versus.isEmpty() && column.setup.settings == first.settings &&
        !targets.contains(qs(column.setup.target.name())))
      targets << qs(column.setup.target.name());
    else
      versus << "--versus" << changesFrom(first, column.setup);
  }
  arguments << "--arch" << targets.join(',');
  if (op)
    arguments << "--op" << QString::number(*op);
  for (const std::string& assignment : first.settings.assignments())
    arguments << "--set" << qs(assignment);
  arguments << versus << more;
  return command;
}

} // namespace gs::ui
