#include "window.h"

#include "harness/paths.h"
#include "support/files.h"

#include <QDropEvent>
#include <QMimeData>
#include <QProcess>
#include <QSettings>

namespace gs::ui {
namespace {

using testing::ElementsAre;

class Disk : public Window {
protected:
  Disk() { open(gemm(), "gfx942"); }

  QString openFile(const std::string& text) {
    QString path = folder.filePath("my model.mlir");
    writeAtomically(path, text);
    window.files.open(path);
    settle();
    return path;
  }
  void edit() {
    QTest::keyClicks(find<CodeView>("Source"), " ");
    settle();
  }
};

TEST_F(Disk, AWorkspaceComesBackAsItWas) {
  document.addTarget(findTarget("a100"));
  document.set("stages=2", Document::Scope::OneColumn);
  document.pin();
  edit();
  QString path = folder.filePath("work.gemmscope");
  document.save(path);
  std::string saved = readBytes(path);
  EXPECT_FALSE(document.isModified());

  open(gemm("8x8x8"), "pvc");
  window.files.open(path);
  EXPECT_EQ(toJsonText(document.workspace()), saved);
  EXPECT_EQ(document.columns()[1].label(), "A100 pin 1");
  EXPECT_THAT(settings(2), ElementsAre("stages=2"));
  document.set("stages=3", Document::Scope::OneColumn);
  EXPECT_TRUE(document.isModified());
}

TEST_F(Disk, ABadWorkspaceIsRefusedAndLosesNothing) {
  QString good = qs(toJsonText(document.workspace())), path = folder.filePath("bad.gemmscope");
  for (const auto& [text, cause] :
       {std::pair{good.left(40), "gemmscope workspace"},
        {QString(good).replace("space\": 1", "space\": 2"), "version 2"},
        {QString(good).replace("gfx942", "gfx9420"), "gfx9420"},
        {"[]", "gemmscope workspace"}}) {
    writeAtomically(path, text.toStdString());
    answerWith(QMessageBox::Ok);
    window.files.open(path);
    EXPECT_THAT(question, Mentions(cause));
    EXPECT_EQ(qs(toJsonText(document.workspace())), good);
  }
}

TEST_F(Disk, SavingKeepsTheFilesOwnBytes) {
  std::string text = "// caf\xe9\r\n" + qs(gemm().text).replace("\n", "\r\n").toStdString();
  QString path = openFile(text);
  EXPECT_THAT(visibleText(), Mentions("my model.mlir' --arch gfx942"));
  edit();
  press("Ctrl+S");
  EXPECT_EQ(readBytes(path), ' ' + text);
  EXPECT_FALSE(window.isWindowModified());
}

TEST_F(Disk, EditsAreNotLostUnasked) {
  QString path = openFile(gemm().text);
  edit();
  answerWith(QMessageBox::Cancel);
  EXPECT_FALSE(window.close());
  EXPECT_THAT(question, Mentions("my model.mlir"));
  answerWith(QMessageBox::Cancel);
  click("GEMM");
  EXPECT_TRUE(document.isModified());
  answerWith(QMessageBox::Save);
  EXPECT_TRUE(window.close());
  EXPECT_EQ(readBytes(path), ' ' + gemm().text);
}

TEST_F(Disk, AChangedFileIsReloadedUnlessItIsEditedHere) {
  QString path = openFile(gemm().text);
  writeAtomically(path, gemm("77x128x2560").text);
  ASSERT_TRUE(eventually([&] { return verdict(0, 0).contains("padded"); }));

  edit();
  writeAtomically(path, gemm().text);
  ASSERT_TRUE(eventually([&] { return visibleText().contains("has changed on disk"); }));
  EXPECT_TRUE(document.isModified());
  click("Reload, losing mine");
  EXPECT_THAT(verdict(0, 0), Mentions("native"));
}

TEST_F(Disk, ADroppedFileIsOpenedAndRemembered) {
  window.startRemembering();
  QString path = folder.filePath("dropped.mlir");
  writeAtomically(path, gemm("77x128x256").text);
  QMimeData data;
  data.setUrls({QUrl::fromLocalFile(path)});
  QDragEnterEvent enter({100, 200}, Qt::CopyAction, &data, Qt::LeftButton, {});
  QDropEvent drop({100, 200}, Qt::CopyAction, &data, Qt::LeftButton, {});
  QApplication::sendEvent(window.windowHandle(), &enter);
  QApplication::sendEvent(window.windowHandle(), &drop);
  settle();
  EXPECT_THAT(verdict(0, 0), Mentions("padded"));
  EXPECT_EQ(Files::recent().value(0), path);
}

TEST_F(Disk, WorkIsRecoveredAfterACrashButNotTakenFromALiveWindow) {
  QDir copies(QFileInfo(Recovery::lastWorkspacePath()).path() + "/recovery");
  QString orphan = copies.filePath("crashed.gemmscope");
  {
    Document other;
    other.load(document.workspace());
    Recovery alive(other);
    other.setText(gemm("77x128x256").text);
    ASSERT_TRUE(eventually([&] { return !copies.entryList({"*.gemmscope"}).isEmpty(); }));
    EXPECT_EQ(Recovery(document).findOrphan(), "");
    QFile::copy(copies.entryInfoList({"*.gemmscope"}).front().filePath(), orphan);
  }
  window.startRemembering();
  click("Restore");
  EXPECT_THAT(verdict(0, 0), Mentions("padded"));
  EXPECT_TRUE(document.isModified());
  EXPECT_FALSE(QFile::exists(orphan));
}

TEST_F(Disk, SettingsSurviveOpeningAnExample) {
  window.startRemembering();
  choose("swizzle", "pad");
  window.files.openExample(allExamples()[5]);
  window.files.reopenLast();
  EXPECT_THAT(settings(0), ElementsAre("swizzle=pad"));
}

TEST_F(Disk, TheReportAndTheExportAreWritten) {
  document.addTarget(findTarget("sm_80"));
  settle();
  window.outputs.saveReport(folder.filePath("report.html"));
  window.outputs.exportTo(folder.filePath("kernels"));
  settle();
  EXPECT_THAT(qs(readBytes(folder.filePath("report.html"))), Mentions("mma.sync"));
  EXPECT_THAT(qs(readBytes(folder.filePath("kernels/manifest.json"))), Mentions("gfx942"));

  window.outputs.saveReport(folder.filePath("missing/report.html"));
  settle();
  EXPECT_THAT(visibleText(), Mentions("Cannot write"));
}

TEST_F(Disk, TheLayoutComesBack) {
  QSettings().clear();
  auto forget = qScopeGuard([] { QSettings().clear(); });
  window.startRemembering();
  // Qt fits a restored window to the screen, and the offscreen one is small.
  window.resize(window.minimumSizeHint().width(), 700);
  settle();
  auto* left = window.findChild<QSplitter*>("left");
  QList<int> before = left->sizes();
  QSplitterHandle* handle = left->handle(1);
  QTest::mousePress(handle, Qt::LeftButton, {}, {20, 2});
  QTest::mouseMove(handle, {20, -120});
  QTest::mouseRelease(handle, Qt::LeftButton, {}, {20, 2});
  ASSERT_LT(left->sizes()[0], before[0] - 100);
  ASSERT_TRUE(window.close());

  MainWindow next;
  next.document.load(document.workspace());
  next.startRemembering();
  next.show();
  ASSERT_TRUE(eventually([&] { return next.results.isIdle(); }));
  EXPECT_EQ(next.height(), 700);
  EXPECT_EQ(next.findChild<QSplitter*>("left")->sizes(), left->sizes());
}

TEST_F(Disk, AGpuIsListedAndRunOn) {
  auto built = [](const char* name) { return QByteArray(test::programPath(name).c_str()); };
  qputenv("GEMMSCOPE_RUN", built("gemmscope-run"));
  qputenv("GEMMSCOPE_CUDA_LIBRARY", built("../tests/stand_in_cuda.so"));
  for (const char* absent : {"GEMMSCOPE_HIP_LIBRARY", "GEMMSCOPE_BLAS_LIBRARY"})
    qputenv(absent, folder.filePath("missing.so").toUtf8());
  qputenv("STAND_IN_GPUS", "sm_80=Stand-in");
  qputenv("STAND_IN_LOG", folder.filePath("log").toUtf8());
  // The stand-in runs the kernel on the simulator, from files in the current folder.
  Lowering lowering = lower(Program::read(gemm("64x64x64")),
                            {.setup = {findTarget("sm_80")}, .listings = {Stage::Llvm}});
  const std::vector<Buffer>& buffers = lowering.launch.buffers;
  QString home = QDir::currentPath();
  auto goBack = qScopeGuard([&] { QDir::setCurrent(home); });
  QDir::setCurrent(folder.path());
  writeFile("kernel.ll", lowering.listing(Stage::Llvm)->text);
  writeFile(lowering.launch.kernels.at(0).symbol + ".arguments",
            fmt::format("3 0 {} {} {} 0", buffers[0].bytes({}), buffers[1].bytes({}),
                        buffers[2].bytes({})));
  qputenv("STAND_IN_SIMULATOR", "'" + built("gemmscope") + "' simulate kernel.ll --arch sm_80");
  open(gemm("64x64x64"), "sm_80");
  QMenu* devices = find<QToolButton>("Run on")->defaultAction()->menu();
  devices->popup({});
  settle();
  ASSERT_THAT(devices->actions().front()->text(), Mentions("Stand-in"));
  QTest::mouseClick(devices, Qt::LeftButton, {},
                    devices->actionGeometry(devices->actions().front()).center());
  settle();
  EXPECT_THAT(visibleText(), Mentions("on cuda:0"));
  EXPECT_THAT(visibleText(), Mentions("--device cuda:0"));
}

TEST(Program, TakesAScreenshotOrRefusesBadArguments) {
  QTemporaryDir folder;
  QString program = qs(test::programPath("gemmscope-gui").string()),
          shot = folder.filePath("s.png");
  auto run = [&](const QStringList& arguments) {
    QProcess process;
    process.start(program, arguments + QStringList{"--screenshot", shot});
    process.waitForFinished(-1);
    return std::pair{process.exitCode(), QString(process.readAllStandardError())};
  };
  EXPECT_THAT(run({"--arch", "gfx94"}), testing::Pair(2, Mentions("gfx942")));
  EXPECT_THAT(run({"missing.mlir"}), testing::Pair(2, Mentions("missing.mlir")));
  EXPECT_THAT(run({"--conv", "convfp16 -n 1 -c 8 -k 8 -F 1", "--types", "f16,f16,f32"}),
              testing::Pair(2, Mentions("--gemm")));
  EXPECT_FALSE(QFile::exists(shot));
  EXPECT_EQ(run({"--conv", "convfp16 -n 1 -c 8 -k 8 -F 1", "--arch", "gfx942"}).first, 0);
  EXPECT_EQ(run({"--gemm", "64x64x64", "--types", "f16,f16,f32", "--arch", "gfx942", "--size",
                 "1366x768", "--theme", "dark"})
                .first,
            0);
  QImage image(shot);
  EXPECT_EQ(image.size(), QSize(1366, 768));
  EXPECT_LT(image.pixelColor(2, 400).lightness(), 60);
}

} // namespace
} // namespace gs::ui
