// How soon the window answers, and for how long its thread is ever busy. Prints a table.

#include "shell/main_window.h"
#include "style/strings.h"

#include <QApplication>
#include <QScrollBar>
#include <QWindow>

#include <ctime>

using namespace gs;
using namespace gs::ui;

namespace {

constexpr int rounds = 7, manyOps = 10'000;

double milliseconds(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return now.tv_sec * 1e3 + now.tv_nsec / 1e6;
}

/// Notes the most CPU time that the UI thread spends on any one event.
class TimedApplication : public QApplication {
public:
  using QApplication::QApplication;

  bool notify(QObject* receiver, QEvent* event) override {
    double start = milliseconds(CLOCK_THREAD_CPUTIME_ID);
    bool handled = QApplication::notify(receiver, event);
    longestEvent = std::max(longestEvent, milliseconds(CLOCK_THREAD_CPUTIME_ID) - start);
    return handled;
  }

  double longestEvent = 0;
};

void report(const char* what, double wall, double cpu, double stall) {
  fmt::print("{:<46}{:>8.0f}{:>8.0f}{:>15.1f}\n", what, wall, cpu, stall);
}

/// Does `action(round)` as an event, and waits for `done`. Times are medians; the stall is the
/// worst.
void measure(const char* what, MainWindow& window, int count,
             const std::function<void(int)>& action, const std::function<bool()>& done = {}) {
  auto& application = static_cast<TimedApplication&>(*qApp);
  auto waitUntil = [](const std::function<bool()>& condition) {
    while (!condition())
      QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    QApplication::processEvents();
  };
  auto idle = [&] { return window.results.isIdle(); };
  std::vector<double> walls, cpus;
  application.longestEvent = 0;
  for (int round = 0; round < count; ++round) {
    double wall = milliseconds(CLOCK_MONOTONIC), cpu = milliseconds(CLOCK_PROCESS_CPUTIME_ID);
    QMetaObject::invokeMethod(&window, [&] { action(round); }, Qt::QueuedConnection);
    QApplication::processEvents();
    waitUntil(done ? done : idle);
    walls.push_back(milliseconds(CLOCK_MONOTONIC) - wall);
    cpus.push_back(milliseconds(CLOCK_PROCESS_CPUTIME_ID) - cpu);
    waitUntil(idle);
  }
  std::ranges::sort(walls);
  std::ranges::sort(cpus);
  report(what, walls[count / 2], cpus[count / 2], application.longestEvent);
}

template <typename Widget>
Widget* named(MainWindow& window, const QString& name) {
  QList<Widget*> all = window.findChildren<Widget*>();
  return *std::ranges::find_if(all, [&](Widget* each) {
    return each->accessibleName() == name || each->property("text") == name;
  });
}

void measureExample(MainWindow& window) {
  auto* editor = named<CodeView>(window, "Source");
  int columns = 3072;
  auto edit = [&](int) {
    editor->replaceAll(QString::number(columns), QString::number(columns + 384));
    columns += 384;
  };
  measure("edit: verdicts", window, rounds, edit, [&] { return !window.results.isAnalyzing(); });
  measure("edit: assembly for three targets", window, rounds, edit);
  measure("select another op", window, 5,
          [&](int round) { window.document.select(round + 1, window.document.view().column); });
  measure("show each stage", window, allStages().size(),
          [&](int round) { named<QToolButton>(window, qs(nameOf(allStages()[round])))->click(); });
  named<QToolButton>(window, "Diff")->click();
  measure("aligned diff of each stage", window, allStages().size(),
          [&](int round) { named<QToolButton>(window, qs(nameOf(allStages()[round])))->click(); });
  auto* tabs = named<QTabBar>(window, "Panels");
  measure("open each panel", window, tabs->count(),
          [&](int round) { tabs->setCurrentIndex((round + 1) % tabs->count()); });
}

void measureLog(MainWindow& window) {
  Workspace workspace{.source = {"many.log"}, .columns = window.document.columns()};
  for (int i = 0; i < manyOps; ++i)
    workspace.source.text +=
        fmt::format("hipblaslt-bench -m {} -n {} -k 1024 --a_type f16_r --b_type f16_r --c_type "
                    "f16_r --d_type f16_r --compute_type f32_r\n",
                    64 * (i / 100 + 1), 40 * (i % 100 + 1));
  measure("10,000 ops: open, for three targets", window, 1,
          [&](int) { window.document.load(workspace); });
  auto* ops = named<Table>(window, "Ops");
  measure("10,000 ops: sort", window, OpsModel::FirstTarget + 1,
          [&](int column) { ops->sortByColumn(column, Qt::DescendingOrder); });
  measure("10,000 ops: scroll", window, rounds,
          [&](int round) { ops->verticalScrollBar()->setValue(1000 * round); });
  measure("10,000 ops: filter", window, rounds, [&](int round) {
    named<QLineEdit>(window, "Filter")->setText(QString("padded 64").left(round + 3));
  });
}

} // namespace

int main(int argc, char** argv) {
  double start = milliseconds(CLOCK_MONOTONIC) - milliseconds(CLOCK_PROCESS_CPUTIME_ID);
  if (qEnvironmentVariableIsEmpty("DISPLAY"))
    qputenv("QT_QPA_PLATFORM", "offscreen");
  TimedApplication application(argc, argv);
  auto sinceStart = [&](const char* what) {
    report(what, milliseconds(CLOCK_MONOTONIC) - start, milliseconds(CLOCK_PROCESS_CPUTIME_ID),
           std::exchange(application.longestEvent, 0));
  };
  fmt::print("{:<46}{:>8}{:>8}{:>15}\n", "milliseconds", "wall", "CPU", "longest event");
  {
    applyTheme(Theme::Light);
    MainWindow window;
    window.resize(1920, 1080);
    window.document.load(allExamples().front().workspace());
    window.show();
    while (!window.windowHandle()->isExposed())
      QApplication::processEvents();
    sinceStart("start: first window");
    while (!window.results.isIdle())
      QApplication::processEvents(QEventLoop::WaitForMoreEvents);
    sinceStart("start: assembly for three targets");
    measureExample(window);
    measureLog(window);
  }
  waitForAllJobs();
}
