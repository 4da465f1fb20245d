#include "window.h"

#include "figures/banks_figure.h"
#include "figures/layout_figure.h"
#include "harness/syntaxes.h"
#include "models/tokens.h"

#include <QSvgRenderer>

namespace gs::ui {
namespace {

using testing::Each;
using testing::Not;

int firstMatrixLine(const Listing& listing) {
  return std::ranges::find(listing.lines, Listing::Mark::Matrix, &Listing::Line::mark) -
         listing.lines.begin() + 1;
}

/// The text of the lit lines.
QString litText(const CodePane& pane) {
  QString text;
  for (int line : pane.litLines()) {
    EXPECT_TRUE(pane.code().isShaded(CodeView::Shade::Lit, line));
    text += pane.code().text(line - 1);
  }
  return text;
}

TEST(Tokens, EachLanguageHasItsOperationsAndComments) {
  auto tokenOf = [](const Syntax& syntax, std::string_view line, std::string_view word) {
    std::string tokens = tokenize(line, syntax);
    EXPECT_EQ(tokens.size(), line.size());
    return static_cast<Token>(tokens[line.find(word)]);
  };
  EXPECT_EQ(tokenOf(mlirSyntax, "%0 = arith.addf %a, %b : f32", "arith"), Token::Operation);
  EXPECT_EQ(tokenOf(mlirSyntax, "%0 : tensor<4x8xf16>", "4x8"), Token::Type);
  EXPECT_EQ(tokenOf(mlirSyntax, R"(loc("a // b)", "b"), Token::String);
  EXPECT_EQ(tokenOf(llvmSyntax, "%1 = tail call i32 @f() ; why", "call"), Token::Operation);
  EXPECT_EQ(tokenOf(llvmSyntax, "%1 = tail call i32 @f() ; why", "why"), Token::Comment);
  EXPECT_EQ(tokenOf(assemblySyntaxOf("gfx942"), "ds_read_b128 v[0:3], v9", "3]"), Token::Value);
  EXPECT_EQ(tokenOf(assemblySyntaxOf("sm_80"), "@%p1 bra $L__BB0_1; // back", "bra"),
            Token::Operation);
  EXPECT_EQ(tokenOf(assemblySyntaxOf("sm_80"), "mov.u32 %r1, 0; add", "add"), Token::Plain);
  EXPECT_EQ(tokenOf(assemblySyntaxOf("pvc"), "(W) dpas.8x8 (16|M0) r8:f", "dpas"),
            Token::Operation);
}

TEST_F(Window, PanesShowOneStageForEachTargetAtItsMatrixInstruction) {
  open(gemm(), "mi300x,rx9070,a100", "IR");
  ASSERT_EQ(panes().size(), 3);
  for (auto [index, mnemonic] : {std::pair{0, "v_mfma"}, {1, "v_wmma"}, {2, "mma.sync"}}) {
    QString onScreen;
    for (const auto& [line, row] : panes()[index]->code().visibleLines())
      onScreen += panes()[index]->code().text(line - 1);
    EXPECT_THAT(onScreen, Mentions(mnemonic));
  }
  for (Stage stage : allStages()) {
    click(qs(nameOf(stage)));
    for (CodePane* pane : panes())
      EXPECT_EQ(pane->code().code(), pane->lowering()->listing(stage)->text);
  }
}

TEST_F(Window, OnlyTheLastOfQuickEditsReachesThePanes) {
  open(gemm(), "gfx942", "IR");
  for (const char* types : {"f32,f32,f32", "i8,i8,i32", "bf16,bf16,f32"}) {
    find<CodeView>("Source")->setText(qs(gemm("64x64x64", types).text));
    EXPECT_EQ(panes()[0]->listing(), nullptr);
    QApplication::processEvents();
  }
  settle();
  EXPECT_THAT(qs(panes()[0]->code().code()), Mentions("bf16"));
}

TEST_F(Window, AMatmulIsFollowedToItsMfmaAndBack) {
  open(gemm(), "gfx942,sm_80", "IR");
  View view = document.view();
  view.panes = {{0, Stage::Tiled}, {0, Stage::Llvm}, {0, Stage::Isa}, {1, Stage::Isa}};
  document.setView(view);
  settle();
  int product = firstMatrixLine(*panes()[0]->listing());
  clickLine(panes()[0]->code(), product);
  EXPECT_THAT(litText(*panes()[1]), Mentions("llvm.amdgcn.mfma"));
  EXPECT_THAT(litText(*panes()[2]), Mentions("v_mfma"));
  EXPECT_THAT(litText(*panes()[2]), Not(Mentions("s_endpgm")));
  EXPECT_THAT(litText(*panes()[3]), Mentions("mma.sync"));

  clickLine(panes()[2]->code(), firstMatrixLine(*panes()[2]->listing()));
  EXPECT_THAT(panes()[0]->litLines(), testing::ElementsAre(product));
  EXPECT_THAT(litText(*panes()[3]).trimmed().split('\n'), Each(Mentions("mma.sync")));
}

TEST_F(Window, DiffModeKeepsEqualLinesSideBySide) {
  open(gemm(), "gfx942", "IR");
  press("Ctrl+P");
  click("promoted");
  click("Diff");
  EXPECT_THAT(visibleText(), Mentions("The same, but for numbering"));
  click("promote A");
  EXPECT_THAT(visibleText(), Mentions("rows differ"));

  CodeView &left = panes()[0]->code(), &right = panes()[1]->code();
  left.setFirstVisibleLine(5);
  left.grab();
  EXPECT_EQ(right.firstVisibleLine(), 5);
  auto rowOfProduct = [](CodePane* pane) {
    return pane->code().SendScintilla(CodeView::SCI_VISIBLEFROMDOCLINE,
                                      firstMatrixLine(*pane->listing()) - 1);
  };
  EXPECT_NE(left.lines(), right.lines());
  EXPECT_EQ(rowOfProduct(panes()[0]), rowOfProduct(panes()[1]));
}

TEST_F(Window, PanesScrollTogetherOnRequestAndJumpToTheLoop) {
  open(gemm("128x128x4096"), "gfx942,gfx90a", "IR");
  press("Ctrl+L");
  for (CodePane* pane : panes())
    EXPECT_TRUE(pane->code().isOnScreen(pane->listing()->mainLoopFirst));
  CodeView &left = panes()[0]->code(), &right = panes()[1]->code();
  int before = right.firstVisibleLine();
  left.setFirstVisibleLine(left.firstVisibleLine() + 3);
  left.grab();
  EXPECT_EQ(right.firstVisibleLine(), before);
  click("Scroll the panes together");
  left.setFirstVisibleLine(left.firstVisibleLine() + 3);
  left.grab();
  EXPECT_EQ(right.firstVisibleLine(), before + 3);
}

TEST_F(Window, TheLayoutNamesLaneAndRegister) {
  open(gemm("70x128x64"), "gfx942", "Layout");
  document.set("intrinsic=MFMA_F32_16x16x16_F16", Document::Scope::OneColumn);
  settle();
  auto* figure = find<Figure>("Layout");
  for (Qt::Key key : {Qt::Key_Down, Qt::Key_Down, Qt::Key_Right})
    QTest::keyClick(figure, key);
  EXPECT_THAT(visibleText(), Mentions("A[1, 1]: lane 1, register 1"));

  choose("Show", "Last tile, padded");
  choose("Operand", "C");
  for (int i = 0; i < 300; ++i)
    QTest::keyClick(figure, Qt::Key_Down);
  EXPECT_THAT(visibleText(), Mentions("; padding"));
  choose("Show", "Workgroup tile");
  QTest::mouseMove(figure, figure->rect().center());
  EXPECT_TRUE(eventually([&] { return visibleText().contains(", subgroup "); }));
}

TEST_F(Window, TheBankMapShowsTheCyclesThatThePlannerCounts) {
  open(gemm("1024x1024x1024"), "gfx942,gfx950,gfx1201,sm_80,pvc", "Banks");
  for (const Column& column : document.columns()) {
    document.select(0, column.id);
    settle();
    const Insight& insight = *window.results.insight().value;
    for (const SwizzleCase& each : insight.swizzles)
      for (const SharedAccess& access : each.accesses) {
        int extra = 0;
        for (const BankMap::Group& group : BankMap(access, insight.arch().banks).groups)
          extra += std::max(1, std::ranges::max(group.words)) - 1;
        EXPECT_EQ(extra, access.conflictCycles) << column.label().toStdString();
      }
  }
}

TEST_F(Window, TurningTheSwizzleOffGivesConflictsThatLinkToTheirLines) {
  open(gemm(), "gfx942", "Banks");
  document.set(std::array<std::string, 2>{"workgroup=64x64x64", "promote_operands=0,1"},
               Document::Scope::OneColumn);
  settle();
  press("F5");
  EXPECT_THAT(visibleText(), Mentions("Right on the CPU simulator"));
  EXPECT_EQ(window.runs.latest(0)->answer.value->counters.bankConflicts(), 0);

  press("Ctrl+5");
  click("Apply swizzle=none");
  press("Ctrl+8");
  EXPECT_THAT(visibleText(), Not(Mentions("Right on")));
  press("F5");
  auto* findings = find<Table>("Findings");
  EXPECT_EQ(findings->table().entry(0, 0).text, "conflict");
  clickCell(findings, 0, 1, true);
  EXPECT_THAT(litText(*panes()[1]), Mentions("addrspace(3)"));
  EXPECT_THAT(litText(*panes()[2]), Mentions("ds_"));
}

TEST_F(Window, ASimulationCanBeCancelled) {
  open(gemm("8192x8192x8192"), "gfx942", "Simulate");
  click("Run every workgroup");
  QTest::keyClick(&window, Qt::Key_F5);
  EXPECT_TRUE(find<QProgressBar>()->isVisible());
  click("Cancel");
  EXPECT_EQ(window.runs.latest(0), nullptr);
}

TEST_F(Window, AWrongResultIsRedOnTheMap) {
  open(gemm(), "gfx942", "Simulate");
  auto result = std::make_shared<RunResult>(RunResult{.device = "sim"});
  result->comparison = {.checked = 4,
                        .wrong = 1,
                        .worst = {{{1, 1}, 3, 5, 0.1, 20}},
                        .map = {2, 2, 2, 2, {0, 0, 0, 20}}};
  find<RunPanel>()->present(result);
  settle();
  EXPECT_THAT(visibleText(), Mentions("Wrong on the CPU simulator: 1 of 4"));
  EXPECT_EQ(find<Table>("Findings")->table().entry(0, 2).text, "C[1, 1] is 3 and should be 5.");
  QImage map = find<Figure>("Error map")->grab().toImage();
  EXPECT_EQ(map.pixelColor(map.width() * 3 / 4, map.height() - 50), color(Tone::Bad));
  EXPECT_NE(map.pixelColor(map.width() / 4, map.height() - 50), color(Tone::Bad));
}

TEST_F(Window, EveryFigureIsSavedAsSvgAndPng) {
  open(gemm("1024x1024x1024"), "gfx942");
  for (auto [tab, words] : {std::pair{"Promotion", "Global memory"},
                            {"Layout", "M×K"},
                            {"Banks", "swizzle=none"},
                            {"Performance", "estimated"}}) {
    window.showTab(tab);
    settle();
    auto* figure = find<Figure>(tab);
    figure->save(folder.filePath("figure.svg"));
    figure->save(folder.filePath("figure.png"));
    EXPECT_TRUE(QSvgRenderer(folder.filePath("figure.svg")).isValid());
    EXPECT_THAT(qs(readBytes(folder.filePath("figure.svg"))), Mentions(words));
    EXPECT_EQ(QImage(folder.filePath("figure.png")).size(), figure->size() * 2);
  }
}

TEST_F(Window, NoLaneIsSaidToHoldWhatWgmmaReadsInPlace) {
  open(gemm("1024x1024x1024"), "sm_90a", "Layout");
  document.set(std::vector<std::string>{"copy=tma", "promote_operands=0,1,2"},
               Document::Scope::OneColumn);
  settle();
  QTest::keyClick(find<Figure>("Layout"), Qt::Key_Down);
  EXPECT_THAT(visibleText(), Mentions("A[0, 0]: in shared memory"));

  window.showTab("Promotion");
  settle();
  find<Figure>("Promotion")->save(folder.filePath("figure.svg"));
  QString drawn = qs(readBytes(folder.filePath("figure.svg")));
  EXPECT_THAT(drawn, Mentions("Matrix unit"));
  EXPECT_THAT(drawn, testing::Not(Mentions("in transit")));
}

TEST_F(Window, EveryPanelCopesWithOddOpsOnASmallScreen) {
  for (const Source& source :
       {gemm("1x1x1", "f64,f64,f64"), gemm("?x5x?"), Source{"empty.mlir", ""}}) {
    open(source, "gfx1030,ats");
    for (int tab = 0; tab <= 9; ++tab) {
      press(fmt::format("Ctrl+{}", tab).c_str());
      EXPECT_EQ(window.grab().size(), QSize(1366, 768));
    }
  }
}

} // namespace
} // namespace gs::ui
