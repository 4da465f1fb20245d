#include "harness/stand_in.h"
#include "runtime/package.h"
#include "support/text.h"

namespace gs::test {
namespace {

using namespace testing;
using Json = nlohmann::ordered_json;
namespace fs = std::filesystem;

constexpr const char* plain = "--gemm 40x24x56 --types f16,f16,f16";
constexpr const char* split = "--gemm ?x?x? --types f16,f16,f32 --set split_k=2";

/// Real kernels go through the real launch paths, to a stand-in GPU that simulates them.
class Export : public StandInTest {
protected:
  Finished gemmscope(const std::string& words) const {
    std::vector<std::string> command{programPath("gemmscope")};
    for (std::string_view word : gs::split(words, " "))
      command.emplace_back(word);
    return execute(command);
  }

  void succeed(const std::string& words) const {
    const Finished finished = gemmscope(words);
    ASSERT_EQ(finished.status, 0) << words << "\n" << finished.errors;
  }

  Json manifest(const std::string& name = "out") const { return loadManifest(folder / name); }

  /// Makes the stand-in a GPU of `arch` that runs the kernels in "out", and returns their sizes.
  std::vector<int64_t> plugIn(const std::string& arch, const std::string& problem) {
    succeed(fmt::format("lower {} --arch {} --stage llvm -o kernel.ll", problem, arch));
    install(arch.starts_with("gfx") ? "rocm6" : "cuda", arch + "=Test GPU");
    set("STAND_IN_SIMULATOR",
        shellCommand(std::vector<std::string>{programPath("gemmscope"), "simulate", "kernel.ll",
                                              "--arch", arch}));
    const Package package = loadPackage(folder / "out");
    const std::vector<std::string> archs = architecturesOf(package);
    const Bundle bundle = takeBundle(package, std::ranges::find(archs, arch) - archs.begin());
    for (const KernelLaunch& kernel : bundle.launch.kernels) {
      std::string counts = fmt::format("{} {}", kernel.buffers.size(), bundle.launch.symbolCount);
      for (int buffer : kernel.buffers)
        counts += fmt::format(" {}", bundle.launch.bytes(buffer, bundle.trial->symbolValues));
      counts += fmt::format(" {}", kernel.tensorMaps.size());
      writeFile(folder / (kernel.symbol + ".arguments"), counts);
    }
    return bundle.trial->symbolValues;
  }
};

TEST_F(Export, TheManifestNamesEveryKernelAndTheCommandThatRemakesIt) {
  succeed(fmt::format("export {} --arch mi300x,sm_80,pvc --set stages=1 -o out/", plain));
  const Json written = manifest();
  ASSERT_EQ(written["kernels"].size(), 3);
  for (const Json& kernel : written["kernels"]) {
    EXPECT_GT(fs::file_size(folder / "out" / kernel["file"]), 0);
    EXPECT_EQ(kernel["args"].size(), 3);
    EXPECT_TRUE(kernel["grid"][0].is_number());
  }
  EXPECT_THAT(readFile(folder / "out/gfx942/kernel.s"), HasSubstr("v_mfma"));
  EXPECT_THAT(readFile(folder / "out/sm_80/kernel.ptx"), HasSubstr("mma.sync"));
  EXPECT_THAT(readFile(folder / "out/pvc/kernel.spv"), StartsWith("\x03\x02\x23\x07"));
  succeed(written["command"].get<std::string>().substr(sizeof "gemmscope"));
  EXPECT_EQ(manifest(written["name"]), written);
}

TEST_F(Export, ALogFromAPipeIsRemadeFromEachTargetsCopyOfTheOp) {
  writeFile(folder / "log",
            "hipblaslt-bench -m 8 -n 8 -k 8 -r f16_r\n"
            "hipblaslt-bench -m 32 -n 48 -k 64 --transA T --a_type f8_r --b_type f8_r "
            "--c_type f16_r --d_type f16_r --compute_type f32_r\n");
  const std::string tools = "PATH=\"$0:$PATH\"; ";
  auto shell = [&](const std::string& line) {
    return execute({"sh", "-c", tools + line, programPath(".")});
  };
  ASSERT_EQ(shell("gemmscope export - --op 1 --arch gfx942,gfx950 --name f -o out <log").status, 0);
  const Json written = manifest();
  EXPECT_EQ(written["targets"][0]["buffers"][0]["type"], "f8E4M3FNUZ");
  const Finished remade = shell("cd out && " + written["command"].get<std::string>());
  ASSERT_EQ(remade.status, 0) << remade.errors;
  EXPECT_EQ(manifest("out/f_gfx942")["targets"][0]["config"], written["targets"][0]["config"]);
  EXPECT_EQ(manifest("out/f_gfx950")["targets"][0]["config"], written["targets"][1]["config"]);
}

TEST_F(Export, TheExampleBuildsWithoutAnSdkAndChecksAWholePlan) {
  succeed(fmt::format("export {} --arch gfx942,sm_80 -o out", split));
  ASSERT_EQ(execute({"cmake", "-S", "out", "-B", "build", "-G", "Ninja",
                     "-DCMAKE_C_FLAGS=-std=c99 -Wall -Wextra -Werror"})
                .status,
            0);
  const Finished built = execute({"cmake", "--build", "build"});
  ASSERT_EQ(built.status, 0) << built.output;
  EXPECT_THAT(execute({"build/example"}).errors, HasSubstr("no driver is installed"));
  install("rocm5", "gfx90a=MI210");
  EXPECT_THAT(execute({"build/example"}).errors, HasSubstr("GPU 0 is a gfx90a"));
  for (const std::string arch : {"gfx942", "sm_80"}) {
    plugIn(arch, split);
    const Finished example = execute({"build/example"});
    EXPECT_EQ(example.status, 0) << example.errors;
    EXPECT_THAT(example.output, HasSubstr(arch + ": 0 of 4096"));
  }
  const fs::path input = folder / "out/sm_80/check/buffer0.bin";
  writeFile(input, readFile(input).substr(2));
  EXPECT_EQ(execute({"build/example"}).status, 1);
}

TEST_F(Export, TwoHeadersCompileTogetherAsCpp) {
  succeed(fmt::format("export {} --arch gfx1201 --name first -o a", plain));
  succeed(fmt::format("export {} --arch sm_80 --name second -o b", split));
  writeFile(folder / "use.cpp", "#include \"a/first.h\"\n#include \"b/second.h\"\n");
  const Finished compiled =
      execute({"c++", "-fsyntax-only", "-Wall", "-Wextra", "-Werror", "use.cpp"});
  EXPECT_EQ(compiled.status, 0) << compiled.errors;
}

TEST_F(Export, ThePythonModuleLaunchesOnTheCurrentStream) {
  succeed(fmt::format("export {} --arch gfx942,sm_80 --name product -o out", split));
  for (const char* arch : {"gfx942", "sm_80"}) {
    std::vector<std::string> command{"python3", "-B",
                                     sourcePath("tests/export/stand_in/use_module.py"), "out"};
    const std::vector<int64_t> sizes = plugIn(arch, split);
    const Json buffers = manifest()["targets"][0]["buffers"];
    for (const Json& size :
         {buffers[0]["shape"][0], buffers[1]["shape"][1], buffers[0]["shape"][1]})
      command.push_back(std::to_string(sizes.at(size["sizes"][0])));
    const Finished python = execute(command);
    EXPECT_EQ(python.status, 0) << python.errors;
    EXPECT_THAT(driverLog(), EndsWith("on stream 1099511627783\n"));
  }
}

TEST_F(Export, TheRunnerAndRunTakeTheSameKernelsToAGpu) {
  succeed(fmt::format("export {} --arch gfx1100 -o out", split));
  const std::string run = fmt::format("run {} --json --device hip:0 --arch ", split);
  EXPECT_EQ(gemmscope(run + "gfx1100").status, 3);
  plugIn("gfx1100", split);
  EXPECT_THAT(execute({programPath("gemmscope-run"), "out"}).output,
              StartsWith("out: correct on hip:0"));
  const Finished native = gemmscope(run + "native");
  ASSERT_EQ(native.status, 0) << native.errors;
  EXPECT_EQ(Json::parse(native.output)["correct"], true);
  EXPECT_GE(Json::parse(native.output)["time_us"], 9.9);
  EXPECT_THAT(gemmscope(run + "gfx942").errors, HasSubstr("hip:0 is a gfx1100"));
}

TEST_F(Export, EveryLauncherEncodesTensorMapsAndSizesAPersistentGrid) {
  const std::string problem = "--gemm ?x64x48 --types f16,f16,f32 --set copy=tma --set "
                              "workgroup=64x32x32 --set promote_operands=0,1,2 --set cluster=1x2";
  succeed(fmt::format("export {} --arch sm_90a --name product -o out", problem));
  const std::string rows = std::to_string(plugIn("sm_90a", problem).at(0));
  install("cuda", "sm_90=Test GPU");
  const Finished built =
      execute({"cc", "-std=c99", "-Wall", "-Wextra", "-Werror", "-DEXPORT_FOLDER=\"out\"", "-o",
               "example", "out/example.c", "-ldl", "-lm"});
  ASSERT_EQ(built.status, 0) << built.errors;
  for (const std::vector<std::string>& command : std::vector<std::vector<std::string>>{
           {programPath("gemmscope-run"), "out"},
           {folder / "example"},
           {"python3", "-B", sourcePath("tests/export/stand_in/use_module.py"), "out", rows, "64",
            "48"}}) {
    writeFile(folder / "log", "");
    const Finished finished = execute(command);
    EXPECT_EQ(finished.status, 0) << command[0] << "\n" << finished.output << finished.errors;
    // Of three compute units, clusters of two leave one over.
    EXPECT_THAT(driverLog(), HasSubstr("--grid 2,1,1 --block 256"));
  }
}

TEST_F(Export, DataTilingSizesItsWorkspacesInEveryLauncher) {
  const std::string tiled = "--gemm ?x?x? --types f16,f16,f32 --set data_tiling=true";
  succeed(fmt::format("export {} --arch gfx942 --name product -o out", tiled));
  EXPECT_EQ(manifest()["kernels"].size(), 4);
  const std::vector<int64_t> sizes = plugIn("gfx942", tiled);
  EXPECT_THAT(execute({programPath("gemmscope-run"), "out"}).output, StartsWith("out: correct"));
  const Finished python =
      execute({"python3", "-B", sourcePath("tests/export/stand_in/use_module.py"), "out",
               std::to_string(sizes[0]), std::to_string(sizes[2]), std::to_string(sizes[1])});
  EXPECT_EQ(python.status, 0) << python.errors;
  ASSERT_EQ(execute({"sh", "-c", "cmake -S out -B build -G Ninja && cmake --build build"}).status,
            0);
  EXPECT_THAT(execute({"build/example"}).output, HasSubstr("gfx942: 0 of 4096"));
}

TEST_F(Export, PackedWeightsAreAnArgument) {
  const std::string tiled = "--gemm ?x24x56 --types f16,f16,f16 --set data_tiling=true";
  succeed(fmt::format("export {} --arch sm_80 --packed b -o out", tiled));
  const Json written = manifest();
  EXPECT_EQ(written["kernels"].size(), 3);
  EXPECT_EQ(written["targets"][0]["buffers"][1]["name"], "packed_b");
  EXPECT_THAT(written["command"].get<std::string>(), HasSubstr("--packed b"));
  plugIn("sm_80", tiled);
  EXPECT_THAT(execute({programPath("gemmscope-run"), "out"}).output, StartsWith("out: correct"));
  EXPECT_EQ(gemmscope(fmt::format("export {} --arch sm_80,pvc --packed b -o two", tiled)).status,
            2);
}

TEST_F(Export, NativeIsTheProductWhereTheDriverNamesOne) {
  EXPECT_EQ(gemmscope("targets native").status, 3);
  install("cuda", "sm_90=NVIDIA H200");
  EXPECT_EQ(Json::parse(gemmscope("targets native --json").output)["device"]["name"], "h200");
  install("cuda", "sm_86=NVIDIA RTX A2000");
  EXPECT_EQ(Json::parse(gemmscope("targets native --json").output)["arch"], "sm_86");
  install("cuda", "sm_70=Tesla V100");
  EXPECT_THAT(gemmscope("targets native").errors, HasSubstr("sm_70 (Tesla V100), which"));
}

TEST_F(Export, ReplacesOnlyAnEmptyFolderOrAnUntouchedExport) {
  const std::string command = fmt::format("export {} -o out --arch ", plain);
  fs::create_directory(folder / "out");
  succeed(command + "gfx942");
  succeed(command + "gfx950");
  EXPECT_FALSE(fs::exists(folder / "out/gfx942"));
  const Json before = manifest();
  for (const char* name : {"notes.txt", "gfx950/kernel.s", "manifest.json"}) {
    const fs::path file = folder / "out" / name;
    const std::string original = fs::exists(file) ? readFile(file) : "";
    writeFile(file, "mine");
    const Finished refused = gemmscope(command + "gfx942");
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.errors, HasSubstr("nothing was written"));
    EXPECT_EQ(readFile(file), "mine");
    original.empty() ? void(fs::remove(file)) : writeFile(file, original);
  }
  EXPECT_EQ(manifest(), before);
}

TEST_F(Export, AFailureLeavesNothing) {
  writeFile(folder / "file", "mine");
  for (const char* rest :
       {"--arch gfx942,sm_80 --set intrinsic=MFMA_F32_16x16x16_F16 -o out",
        "--arch h100,h200 -o out", "--arch gfx942 --name 2x -o out", "--arch gfx942 -o file",
        "--arch gfx942 -o file/out", "--arch gfx942 -o ."})
    EXPECT_EQ(gemmscope(fmt::format("export {} {}", plain, rest)).status, 2) << rest;
  std::vector<std::string> left;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder.path()))
    left.push_back(entry.path().filename());
  EXPECT_THAT(left, UnorderedElementsAre("file", ".output", ".errors"));
}

} // namespace
} // namespace gs::test
