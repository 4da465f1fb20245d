#include "driver/device.h"
#include "shell/main_window.h"
#include "style/strings.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QSettings>

using namespace gs;
using namespace gs::ui;

namespace {

constexpr int badInputStatus = 2, unavailableStatus = 3;

void declareOptions(QCommandLineParser& parser) {
  parser.setApplicationDescription(
      "The gemmscope workbench. Without an input it opens on a worked example.\n\nExample:\n"
      "  gemmscope-gui --gemm 1000x4096x4096 --types f16,f16,f32 --arch mi300x,h100");
  parser.addHelpOption();
  parser.addVersionOption();
  parser.addPositionalArgument("INPUT", "MLIR, a log, a workspace, or - for standard input",
                               "[INPUT]");
  parser.addOptions({
      {"arch", "Targets, separated by commas; all; or native", "T"},
      {"gemm", "A GEMM in place of INPUT", "MxNxK"},
      {"types", "Its types", "A,B,C"},
      {"trans", "nn, nt, tn or tt", "TRANS", "nn"},
      {"batch", "Its batch size", "B", "1"},
      {"conv", "A convolution in place of INPUT, as MIOpenDriver's arguments", "LINE"},
      {"set", "A config key for every target", "KEY=VALUE"},
      {"op", "The op to select, from 0", "N"},
      {"stage", "The stage that the IR panes show", "STAGE"},
      {"tab", "The panel to open, such as Why or Banks", "NAME"},
      {"theme", "light or dark", "THEME"},
      {"size", "Of the window", "WxH"},
      {"screenshot", "Wait for the results, save the window and quit", "FILE.png"},
  });
}

/// The CLI's options for the source, if it comes from `--gemm` or `--conv`.
QStringList sourceOptions(const QCommandLineParser& parser) {
  QStringList options;
  for (QString name : {"gemm", "types", "trans", "batch", "conv"})
    if (parser.isSet(name))
      options << "--" + name << parser.value(name);
  return options;
}

Workspace readInput(const QCommandLineParser& parser) {
  auto value = [&](const char* name) { return parser.value(name).toStdString(); };
  QStringList inputs = parser.positionalArguments();
  if (inputs.size() + parser.isSet("gemm") + parser.isSet("conv") > 1)
    badInput("give one input: a file, -, --gemm or --conv");
  if (parser.isSet("gemm")
          ? !parser.isSet("types")
          : parser.isSet("types") || parser.isSet("trans") || parser.isSet("batch"))
    badInput("--gemm and --types go together, and --trans and --batch with them");
  Workspace workspace = allExamples().front().workspace();
  if (parser.isSet("gemm"))
    workspace.source =
        sourceOf(parseGemm(value("gemm"), value("types"), value("trans"), value("batch")));
  else if (parser.isSet("conv"))
    workspace.source = {"convolution.log", value("conv")};
  else if (inputs.value(0) == "-")
    workspace.source = {"stdin", readBytes("/dev/stdin")};
  else if (!inputs.isEmpty())
    workspace = loadWorkspace(inputs.front(), workspace.columns);
  return workspace;
}

int numberFrom(const QString& text, const char* option, int least) {
  bool valid = false;
  int number = text.toInt(&valid);
  if (!valid || number < least)
    badInput("{} needs a number from {} up, not '{}'", option, least, text);
  return number;
}

void load(Document& document, const QCommandLineParser& parser) {
  Workspace workspace = readInput(parser);
  if (parser.isSet("arch")) {
    std::vector<Setup> setups;
    for (const Target& target : resolveTargets(parser.value("arch").toStdString()))
      setups.push_back({target});
    workspace.columns = columnsFor(setups);
    workspace.view.panes.clear();
  }
  for (Column& column : workspace.columns)
    for (const QString& assignment : parser.values("set"))
      column.setup.settings.set(assignment.toStdString());
  document.load(std::move(workspace), sourceOptions(parser));

  View view = document.view();
  if (parser.isSet("op"))
    view.op = numberFrom(parser.value("op"), "--op", 0);
  if (parser.isSet("stage"))
    for (Pane& pane : view.panes)
      pane.stage = parseStage(parser.value("stage").toStdString());
  document.setView(view);
}

Theme themeNamed(const QString& name) {
  return name == "dark" ? Theme::Dark : name == "light" ? Theme::Light : desktopTheme();
}

int takeScreenshot(MainWindow& window, const QString& path) {
  while (!window.results.isIdle())
    QApplication::processEvents(QEventLoop::WaitForMoreEvents);
  // Layouts settle one level at a time.
  for (int round = 0; round < 4; ++round)
    QApplication::processEvents();
  window.saveScreenshot(path);
  if (const std::optional<Error>& error = window.results.verdicts().error)
    badInput("{}:{}: {}", window.document.workspace().source.name, error->place.line,
             error->what());
  return 0;
}

int showWindow(const QCommandLineParser& parser) {
  bool interactive = !parser.isSet("screenshot");
  QString theme = parser.value("theme");
  if (!QStringList{"", "light", "dark"}.contains(theme))
    badInput("--theme is light or dark, not '{}'", theme);
  applyTheme(
      themeNamed(theme.isEmpty() && interactive ? QSettings().value("theme").toString() : theme));

  MainWindow window;
  load(window.document, parser);
  if (parser.isSet("tab"))
    window.showTab(parser.value("tab"));
  if (interactive)
    window.startRemembering();
  else
    window.resize(1600, 960);
  if (QString size = parser.value("size"); parser.isSet("size"))
    window.resize(numberFrom(size.section('x', 0, 0), "--size", 1),
                  numberFrom(size.section('x', 1), "--size", 1));
  window.show();
  return interactive ? QApplication::exec() : takeScreenshot(window, parser.value("screenshot"));
}

bool hasDisplay() {
  return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                             [](const char* name) { return !qEnvironmentVariableIsEmpty(name); });
}

} // namespace

int main(int argc, char** argv) {
  bool headless = !hasDisplay();
  if (headless) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // That plugin warns of each window hint that it has no use for.
    qputenv("QT_LOGGING_RULES", "default.warning=false");
  }
  QApplication application(argc, argv);
  QApplication::setOrganizationName("gemmscope");
  QApplication::setApplicationName("gemmscope");
  QApplication::setApplicationVersion(GEMMSCOPE_VERSION);
  QApplication::setDesktopFileName("gemmscope");
  QCommandLineParser parser;
  declareOptions(parser);

  int status = 0;
  try {
    if (!parser.parse(QApplication::arguments()))
      badInput("{} See --help.", parser.errorText());
    if (parser.isSet("version"))
      parser.showVersion();
    if (parser.isSet("help"))
      parser.showHelp();
    if (headless && !parser.isSet("screenshot"))
      throw Error(Error::Kind::Unavailable, "there is no display; use gemmscope, or --screenshot");
    status = showWindow(parser);
  } catch (const Error& error) {
    fmt::print(stderr, "gemmscope-gui: error: {}\n", error.what());
    status = error.kind == Error::Kind::Unavailable ? unavailableStatus : badInputStatus;
  }
  waitForAllJobs();
  return status;
}
