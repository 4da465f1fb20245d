// Two rounds of random edits that do not wait for results. GEMMSCOPE_RAPID_EDITS sets the length of
// each, and GEMMSCOPE_RANDOM_SEED the seed.

#include "window.h"

#include <malloc.h>

#include <random>

namespace gs::ui {
namespace {

constexpr int editsPerCheck = 20;
constexpr std::array targets{"gfx942", "gfx950", "gfx1201", "gfx1030", "sm_80", "sm_90a"};
constexpr std::array tabs{"IR",    "IR",          "IR",   "Why",      "Promotion", "Layout",
                          "Banks", "Performance", "Diff", "Simulate", "Tune",      "Targets"};
constexpr std::array assignments{"stages=1",
                                 "stages=3",
                                 "stages=auto",
                                 "swizzle=none",
                                 "swizzle=auto",
                                 "split_k=2",
                                 "split_k=auto",
                                 "copy=direct",
                                 "copy=auto",
                                 "workgroup=64x64x32",
                                 "workgroup=auto",
                                 "promote_operands=none",
                                 "promote_operands=auto"};

int fromEnvironment(const char* name, int otherwise) {
  return qEnvironmentVariableIsSet(name) ? qEnvironmentVariableIntValue(name) : otherwise;
}

/// Two ops, whose M is that given.
Source twoOps(int m) {
  return {"rapid.log", fmt::format("-t f16 -transA false -transB true -m {0} -n 64 -k 128\n"
                                   "-t i8 -transA false -transB false -m {0} -n 48 -k 64\n",
                                   m)};
}

class RapidEdits : public Window {
protected:
  RapidEdits() { open(twoOps(64), "gfx942,gfx1201", "IR"); }

  int below(size_t count) { return static_cast<int>(random() % count); }
  auto oneOf(const auto& values) { return values[below(values.size())]; }
  void replaceSource(const Source& source) {
    editor()->selectAll();
    editor()->replaceSelectedText(qs(source.text));
  }
  CodeView* editor() { return find<CodeView>("Source"); }

  void edit() {
    const auto edits = std::to_array<std::function<void()>>({
        [&] { replaceSource(twoOps(1 + below(150))); },
        [&] { replaceSource(gemm(fmt::format("{}x64x96", 1 + below(150)).c_str())); },
        [&] {
          editor()->setCursorPosition(below(editor()->lines()), 0);
          QTest::keyClicks(editor(), below(4) ? " " : "x");
        },
        [&] { editor()->undo(); },
        [&] { document.set(oneOf(assignments), Document::Scope::OneColumn); },
        [&] { document.set(oneOf(assignments), Document::Scope::AllTargets); },
        [&] { below(2) ? document.undoStack().undo() : document.undoStack().redo(); },
        [&] {
          if (document.columns().size() > 3)
            document.removeColumn(oneOf(document.columns()).id);
          else
            below(4) ? document.addTarget(findTarget(oneOf(targets))) : document.pin();
        },
    });
    oneOf(edits)();
  }

  void lookAround() {
    const auto looks = std::to_array<std::function<void()>>({
        [&] { document.select(below(2), oneOf(document.columns()).id); },
        [&] { window.showTab(oneOf(tabs)); },
        [&] { window.runs.start({}, {}); },
        [&] {
          View view = document.view();
          view.panes[below(view.panes.size())].stage = oneOf(allStages());
          document.setView(view);
        },
        [&] {
          for (CodePane* pane : panes())
            QTest::mouseClick(pane->code().viewport(), Qt::LeftButton, {}, {60, 30});
        },
        [&] {
          window.showTab("IR");
          for (QToolButton* button : window.findChildren<QToolButton*>())
            if (button->text() == "Diff")
              button->toggle();
        },
    });
    oneOf(looks)();
    // Some jobs end meanwhile, and some are overtaken.
    QTest::qWait(below(3) ? below(8) : below(120));
  }

  /// All that the window shows is what a fresh start from its text and columns gives.
  void expectNothingStale() {
    window.showTab("IR");
    settle();
    std::shared_ptr<const Program> program;
    try {
      program = Program::read({document.workspace().source.name, editor()->code()});
    } catch (const Error& error) {
      ASSERT_TRUE(window.results.verdicts().error);
      EXPECT_STREQ(window.results.verdicts().error->what(), error.what());
      EXPECT_EQ(find<Table>("Ops")->model()->rowCount(), 0);
      return;
    }
    ASSERT_EQ(find<Table>("Ops")->model()->rowCount(), program->ops.size());
    if (program->ops.empty())
      return;
    int op = window.results.op();
    const Column& selected = document.selectedColumn();
    Analysis fresh = analyze(program, {selected.setup});
    EXPECT_THAT(
        verdict(find<Table>("Ops")->currentIndex().row(), indexOf(document.columns(), selected.id)),
        Mentions(entryOf(fresh, op, 0).text));
    const Insight& insight = *window.results.insight().value;
    EXPECT_TRUE(insight.column == selected && insight.opIndex == op &&
                insight.program->source.text == program->source.text);
    if (const gs::ui::Run* run = window.runs.latest(selected.id))
      EXPECT_TRUE(run->answer.value && run->answer.value->passed());

    ASSERT_EQ(panes().size(), document.view().panes.size());
    for (size_t i = 0; i < panes().size(); ++i)
      EXPECT_EQ(panes()[i]->code().code(), listingOf(program, op, document.view().panes[i]));
    ++listingsChecked;
  }

  std::string listingOf(const std::shared_ptr<const Program>& program, int op, Pane pane) {
    const gs::Setup& setup = document.columns()[indexOf(document.columns(), pane.column)].setup;
    try {
      return lower(program, {.op = op, .setup = setup, .traceLines = true})
          .listing(pane.stage)
          ->text;
    } catch (const Error&) {
      return "";
    }
  }

  void makeEdits(int count) {
    for (int done = 1; done <= count; ++done) {
      SCOPED_TRACE(fmt::format("edit {}", done));
      edit();
      lookAround();
      if (done % editsPerCheck == 0)
        expectNothingStale();
    }
  }

  /// Of the heap, with the first source and targets again, in every panel, and nothing to undo.
  int64_t bytesAtRest() {
    open(twoOps(64), "gfx942,gfx1201", "IR");
    window.runs.start({}, {});
    for (const char* tab : tabs) {
      window.showTab(tab);
      settle();
    }
    QApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    // This ends the pools' threads. Until then, what each has freed may count as in use.
    waitForAllJobs();
    struct mallinfo2 heap = mallinfo2();
    return static_cast<int64_t>(heap.uordblks + heap.hblkhd);
  }

  std::mt19937 random{static_cast<unsigned>(fromEnvironment("GEMMSCOPE_RANDOM_SEED", 1))};
  int listingsChecked = 0;
};

TEST_F(RapidEdits, LeaveNothingStaleAndNoMemoryBehind) {
  // Each back end first fills its own caches, and a first round Qt's of glyphs and styles.
  for (const char* target : targets)
    lower(Program::read(twoOps(8)), {.setup = {findTarget(target)}});
  const int edits = fromEnvironment("GEMMSCOPE_RAPID_EDITS", 100);
  makeEdits(edits);
  const int64_t before = bytesAtRest();
  makeEdits(edits);
  const int64_t growth = bytesAtRest() - before;
  fmt::print("Over {} more edits the heap has changed by {:+} KiB.\n", edits, growth / 1024);
  EXPECT_GT(listingsChecked, 0);
  // What Qt has cached at any moment varies by a few hundred KiB.
  EXPECT_LT(growth, 1 << 20);
}

} // namespace
} // namespace gs::ui
