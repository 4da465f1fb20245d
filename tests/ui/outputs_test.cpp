#include "window.h"

#include "support/npy.h"

#include <QClipboard>
#include <QFileInfo>

namespace gs::ui {
namespace {

using testing::Not;

TEST_F(Window, EachStageIsSavedUnderANameOfItsOwn) {
  open(gemm(), "gfx942", "IR");
  for (auto [stage, suffix] :
       {std::pair("tiled", ".mlir"), {"llvm", ".ll"}, {"isa", ".s"}, {"binary", ".hsaco"}}) {
    click(stage);
    answerWith(folder.filePath(stage));
    pick("Save Stage…");
    EXPECT_THAT(question, Mentions(qformat("_gfx942_{}{}", stage, suffix)));
    std::string saved = readBytes(folder.filePath(stage) + suffix);
    EXPECT_EQ(saved, saved.starts_with("\177ELF") ? panes()[0]->lowering()->binary
                                                  : panes()[0]->code().code());
    EXPECT_THAT(visibleText(), Mentions(qformat("Saved the {} stage", stage)));
  }
  EXPECT_TRUE(readBytes(folder.filePath("binary.hsaco")).starts_with("\177ELF"));
}

TEST_F(Window, VerdictsAreSavedAsCsvOrMarkdown) {
  open(gemm("77x128x256"), "gfx942,gfx1030");
  for (auto [typed, file, start] : {std::tuple("v", "v.csv", "op,"), {"v.MD", "v.MD", "|"}}) {
    answerWith(folder.filePath(typed));
    pick("Save Verdicts…");
    QString saved = qs(readBytes(folder.filePath(file)));
    EXPECT_THAT(saved, testing::AllOf(Mentions(start), Mentions("padded"), Mentions("gfx1030")));
  }
}

TEST_F(Window, AnOpIsCopiedForAnotherTool) {
  open(gemm("77x128x256"), "gfx950");
  pick("hipblaslt-bench");
  EXPECT_THAT(QApplication::clipboard()->text(),
              Mentions("hipblaslt-bench -m 128 -n 77 -k 256 --transA T"));
  EXPECT_THAT(visibleText(), Mentions("Copied"));
  pick("rocmlir-gen");
  answerWith(QMessageBox::Ok);
  pick("MIOpenDriver");
  EXPECT_THAT(question, Mentions("MIOpenDriver"));
  EXPECT_THAT(QApplication::clipboard()->text(), Mentions("rocmlir-gen --arch gfx950"));
}

class Arrays : public Window {
protected:
  Arrays() { open(gemm("8x16x32"), "gfx942", "Simulate"); }

  void give(const char* name, const Shape& shape, float value) {
    Tensor tensor(ElementType::F32, shape);
    std::fill_n(reinterpret_cast<float*>(tensor.bytes().data()), tensor.count(), value);
    writeNpy(folder.filePath(name).toStdString(), tensor);
    answerWith(folder.filePath(name));
    pick("Take the Next Argument from a File…");
  }
};

TEST_F(Arrays, TheResultOfGivenInputsIsSaved) {
  give("a.npy", {8, 32}, 2);
  give("b.npy", {16, 32}, 3);
  EXPECT_THAT(visibleText(), Mentions("--input " + folder.filePath("b.npy")));
  answerWith(folder.filePath("c"));
  pick("Simulate and Save the Result…");
  EXPECT_THAT(visibleText(), Mentions("Right on the CPU simulator"));
  NpyArray result = readNpy(folder.filePath("c.npy").toStdString());
  ASSERT_EQ(result.shape, (Shape{8, 16}));
  EXPECT_EQ(convertNpy(result, ElementType::F32, "c").tensor.at(127), 2 * 3 * 32);
}

TEST_F(Arrays, AResultIsNotShownForOtherInputs) {
  press("F5");
  EXPECT_THAT(visibleText(), Mentions("Right on"));
  give("a.npy", {5, 5}, 1);
  EXPECT_THAT(visibleText(), Not(Mentions("Right on")));
  press("F5");
  EXPECT_THAT(visibleText(), testing::AllOf(Mentions("5x5"), Mentions("8x32")));
  pick("All Random");
  EXPECT_THAT(visibleText(), Not(Mentions("5x5")));
}

} // namespace
} // namespace gs::ui
