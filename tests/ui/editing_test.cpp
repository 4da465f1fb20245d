#include "window.h"

#include "panels/targets_panel.h"

#include <QClipboard>
#include <QProcess>
#include <QSemaphore>

#include <set>

namespace gs::ui {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;

TEST(Jobs, OnlyTheNewestIsDelivered) {
  QSemaphore started, release;
  std::vector<int> delivered;
  auto record = [&](const Answer<int>& answer) { delivered.push_back(*answer.value); };
  Job job(Queue::Quick);
  job.start(
      [&](const std::stop_token&) {
        started.release();
        release.acquire();
        return 1;
      },
      record);
  started.acquire();
  job.start([](const std::stop_token&) { return 2; }, record);
  ASSERT_TRUE(eventually([&] { return !delivered.empty(); }));
  release.release();
  ASSERT_TRUE(eventually(jobsAreIdle));
  EXPECT_THAT(delivered, ElementsAre(2));
}

TEST(Jobs, NothingIsDeliveredToTheDead) {
  bool delivered = false;
  Job(Queue::Quick)
      .start([](const std::stop_token&) { return 1; },
             [&](const Answer<int>&) { delivered = true; });
  ASSERT_TRUE(eventually(jobsAreIdle));
  EXPECT_FALSE(delivered);
}

TEST(Examples, EachHasOpsAndNoRefusal) {
  for (const Example& example : allExamples()) {
    Workspace workspace = example.workspace();
    Analysis analysis = analyze(Program::read(workspace.source), {workspace.columns[0].setup});
    EXPECT_FALSE(analysis.cells.empty()) << example.file;
    for (const std::vector<Cell>& cells : analysis.cells)
      EXPECT_EQ(cells[0].refusal, "") << example.file;
  }
}

TEST_F(Window, TheWorkedExampleShowsEveryVerdict) {
  open(allExamples().front().workspace().source, allExamples().front().targets);
  std::set<QString> seen;
  for (int row = 0; row < find<Table>("Ops")->model()->rowCount(); ++row)
    for (int target : {0, 1, 2})
      seen.insert(verdict(row, target).section(' ', 0, 0));
  EXPECT_THAT(seen, ElementsAre("maybe", "native", "none", "padded", "widened"));
}

TEST_F(Window, AnErrorIsShownInPlaceAndLeavesNoStaleVerdict) {
  open(gemm(), "gfx942");
  auto* editor = find<CodeView>("Source");
  int line = window.results.verdicts().value->program().ops[0].place.line;
  clickLine(*editor, line);
  press("Home");
  QTest::keyClicks(editor, "oops ");
  settle();
  EXPECT_EQ(find<Table>("Ops")->model()->rowCount(), 0);
  EXPECT_THAT(editor->annotation(line - 1), Mentions("oops"));
  EXPECT_THAT(visibleText(), Mentions("The source has an error"));
  EXPECT_FALSE(find<QPushButton>("Simulate")->isEnabled());
  EXPECT_TRUE(window.isWindowModified());

  press("Ctrl+Z");
  EXPECT_THAT(verdict(0, 0), Mentions("native MFMA"));
  EXPECT_EQ(editor->annotation(line - 1), "");
  EXPECT_FALSE(window.isWindowModified());
}

TEST_F(Window, FindSelectsTheMatch) {
  open(gemm(), "gfx942");
  find<CodeView>("Source")->setFocus();
  press("Ctrl+F");
  QTest::keyClicks(window.focusWidget(), "LINALG.");
  EXPECT_EQ(find<CodeView>("Source")->selectedText(), "linalg.");
  QTest::keyClicks(window.focusWidget(), "nothing");
  EXPECT_THAT(visibleText(), Mentions("No match"));
}

TEST_F(Window, AnFp8GemmIsPortedByReplacingItsType) {
  open(gemm("128x128x256", "f8E4M3FNUZ,f8E4M3FNUZ,f32"), "gfx942,gfx950");
  EXPECT_THAT(verdict(0, 1), Mentions("widened"));
  find<CodeView>("Source")->setFocus();
  press("Ctrl+F");
  QTest::keyClicks(window.focusWidget(), "FNUZ");
  type(find<QLineEdit>("Replace with"), "FN");
  EXPECT_THAT(verdict(0, 0), Mentions("widened"));
  EXPECT_THAT(verdict(0, 1), Mentions("native"));
  press("Esc");
  press("Ctrl+Z");
  EXPECT_FALSE(document.isModified());
}

TEST_F(Window, TheGemmFormWritesTheSourceAndTheCommand) {
  open(gemm(), "gfx942");
  press("Ctrl+N");
  type(find<QLineEdit>("M"), "77");
  choose("A", "bf16");
  choose("B", "bf16");
  EXPECT_THAT(verdict(0, 0), Mentions("padded"));
  EXPECT_THAT(visibleText(), Mentions("--gemm 77x1024x1024 --types bf16,bf16,f32 --trans nt"));

  type(find<QLineEdit>("K"), "many");
  EXPECT_THAT(qs(document.workspace().source.text), Mentions("77x1024xbf16"));
  EXPECT_THAT(visibleText(), Mentions("many"));
}

TEST_F(Window, TheConvolutionFormGivesTheImplicitGemm) {
  open(gemm(), "gfx942");
  press("Ctrl+Shift+N");
  type(find<QLineEdit>("Stride"), "2");
  auto shape = [&] { return find<Table>("Ops")->table().entry(0, OpsModel::Shape).text; };
  EXPECT_EQ(shape(), "6272x128x576");
  choose("Direction", "backward weights");
  EXPECT_THAT(shape(), Mentions("x6272"));
}

TEST_F(Window, OpsAreSortedFilteredAndSelected) {
  open(allExamples().front().workspace().source, "mi300x,a100");
  auto* ops = find<Table>("Ops");
  auto name = [&](int row) { return ops->table().entry(row, OpsModel::Name).text; };
  QHeaderView* header = ops->horizontalHeader();
  QTest::mouseClick(header->viewport(), Qt::LeftButton, {},
                    {header->sectionViewportPosition(OpsModel::Name) + 15, 8});
  settle();
  EXPECT_EQ(name(0), "context");
  EXPECT_EQ(name(ops->currentIndex().row()), "qkv_proj");

  click("Only misses");
  ASSERT_EQ(ops->model()->rowCount(), 1);
  clickCell(ops, 0, OpsModel::FirstTarget + 1);
  EXPECT_THAT(visibleText(), Mentions("scores on A100: maybe"));
  int line = window.results.insight().value->op().place.line;
  EXPECT_TRUE(find<CodeView>("Source")->isShaded(CodeView::Shade::Selected, line));

  click("Only misses");
  QTest::keyClicks(find<QLineEdit>("Filter"), "F8 widened");
  ASSERT_EQ(ops->model()->rowCount(), 1);
  EXPECT_EQ(name(0), "ffn_up");
}

TEST_F(Window, ALogOfTenThousandOpsIsATable) {
  std::string log;
  for (int i = 1; i <= 10'000; ++i)
    log += fmt::format("hipblaslt-bench -m {} -n 16 -k 16 --a_type f16_r --b_type f16_r --c_type "
                       "f16_r --d_type f16_r --compute_type f32_r\n",
                       i);
  document.load({.source = {"big.log", log},
                 .columns = columnsFor(std::array{gs::Setup{findTarget("gfx1030")}})});
  settle();
  OpsModel model;
  model.setVerdicts(window.results.verdicts().value);
  ASSERT_EQ(model.rowCount(), 10'000);
  model.sort(OpsModel::Shape, Qt::DescendingOrder);
  EXPECT_THAT(model.entry(0, OpsModel::Shape).text, Mentions("10000"));
  EXPECT_EQ(model.rowOf(0), 9'999);
}

TEST_F(Window, WhyExplainsAMissedDpasAndFixesIt) {
  open(gemm("64x64x64", "f32,f32,f32"), "pvc");
  EXPECT_EQ(verdict(0, 0), "maybe with tf32=true");
  EXPECT_EQ(find<Table>("Candidates")->model()->rowCount(),
            findTarget("pvc").arch->intrinsics.size());
  click("Apply tf32=true");
  EXPECT_THAT(verdict(0, 0), Mentions("native DPAS"));
  press("Ctrl+Z");
  EXPECT_THAT(verdict(0, 0), Mentions("maybe"));
  press("Ctrl+Shift+Z");
  EXPECT_THAT(settings(0), ElementsAre("tf32=true"));
}

TEST_F(Window, ConfigKeysApplyToOneTargetOrAll) {
  open(gemm(), "gfx942,sm_80");
  EXPECT_EQ(find<QComboBox>("swizzle")->placeholderText(), "xor");
  choose("swizzle", "pad");
  EXPECT_THAT(settings(1), IsEmpty());
  choose("Applies to", "all targets");
  type(find<QComboBox>("workgroup")->lineEdit(), "64x64x32");
  EXPECT_THAT(settings(0), ElementsAre("workgroup=64x64x32", "swizzle=pad"));
  EXPECT_THAT(settings(1), ElementsAre("workgroup=64x64x32"));

  document.addTarget(findTarget("gfx1201"));
  EXPECT_THAT(settings(2), ElementsAre("workgroup=64x64x32"));
  settle();
  click("Let the planner choose workgroup");
  EXPECT_THAT(settings(0), ElementsAre("swizzle=pad"));
  click("promote C");
  EXPECT_TRUE((*document.selectedColumn().setup.settings.promote)[2]);
}

TEST_F(Window, ImpossibleValuesSayWhy) {
  open(gemm(), "gfx1100", "IR");
  auto* copy = find<QComboBox>("copy");
  EXPECT_THAT(copy->itemData(copy->findText("direct"), Qt::ToolTipRole).toString(),
              Mentions("gfx1100"));
  EXPECT_EQ(copy->itemData(copy->findText("registers"), Qt::ToolTipRole).toString(), "");

  type(find<QComboBox>("workgroup")->lineEdit(), "large");
  EXPECT_THAT(settings(0), IsEmpty());
  EXPECT_THAT(visibleText(), Mentions("large"));

  choose("copy", "direct");
  EXPECT_EQ(verdict(0, 0), "refused");
  EXPECT_EQ(panes()[0]->code().code(), "");
}

TEST_F(Window, APinKeepsItsConfigAndTheCopiedCommandComparesTheTwo) {
  open(gemm(), "gfx942", "Diff");
  choose("stages", "1");
  press("Ctrl+P");
  choose("Applies to", "all targets");
  choose("stages", "auto");
  choose("swizzle", "none");
  EXPECT_THAT(settings(0), ElementsAre("stages=1"));
  TableModel& table = find<Table>("Differences")->table();
  EXPECT_EQ(table.headerData(1, Qt::Horizontal, Qt::DisplayRole), "gfx942 pin 1");

  press("Ctrl+Shift+C");
  QProcess shell;
  shell.start("sh", {"-c", qformat("PATH='{}/../bin':$PATH; {}", QApplication::applicationDirPath(),
                                   QApplication::clipboard()->text())});
  ASSERT_TRUE(shell.waitForFinished(-1));
  EXPECT_EQ(shell.exitCode(), 0) << shell.readAllStandardError().toStdString();
  QString printed = shell.readAllStandardOutput();
  EXPECT_THAT(printed, Mentions("gfx942 swizzle=none"));
  for (int row = 0; table.entry(row, 3).text != "the same"; ++row)
    EXPECT_THAT(printed, Mentions(table.entry(row, 0).text));
}

TEST_F(Window, TargetsAreSearchedAddedAndRemoved) {
  open(gemm(), "gfx942", "Targets");
  EXPECT_FALSE(find<QToolButton>("Remove gfx942")->isEnabled());
  auto* table = find<Table>("Targets");
  EXPECT_EQ(table->model()->rowCount(), allArchitectures().size());
  choose("List", "Instructions");
  QTest::keyClicks(find<TargetsPanel>()->findChild<QLineEdit*>(), "gfx950 bf16 32x32x16");
  ASSERT_EQ(table->model()->rowCount(), 1);
  clickCell(table, 0, 1, true);
  EXPECT_EQ(document.selectedColumn().label(), "gfx950");
  click("Remove gfx942");
  EXPECT_THAT(document.view().panes, ElementsAre(Pane{document.columns()[0].id, Stage::Isa}));
  click("Undo");
  EXPECT_EQ(document.view().panes.size(), 2);
}

TEST_F(Window, ATargetIsAddedByTyping) {
  open(gemm(), "gfx942");
  press("Ctrl+T");
  type(find<QLineEdit>("Chip, family or product"), "a100");
  EXPECT_EQ(document.selectedColumn().label(), "A100");
  EXPECT_THAT(verdict(0, 1), Mentions("mma.sync"));
}

TEST_F(Window, NamesFromTheSourceStayText) {
  Source source = allExamples().front().workspace().source;
  source.text = qs(source.text).replace("qkv_proj", "<b>x</b>").toStdString();
  open(source, "gfx942");
  QString tip =
      find<Table>("Ops")->model()->index(0, OpsModel::Name).data(Qt::ToolTipRole).toString();
  EXPECT_THAT(tip, Not(Mentions("<b>")));
  for (QLabel* label : window.findChildren<QLabel*>())
    if (label->text().contains("<b>"))
      EXPECT_EQ(label->textFormat(), Qt::PlainText);
}

} // namespace
} // namespace gs::ui
