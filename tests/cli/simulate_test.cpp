#include "cli.h"
#include "harness/mutation.h"
#include "harness/paths.h"
#include "support/npy.h"

namespace gs::test {
namespace {

using testing::HasSubstr;

/// Reverses `data` through shared memory and multiplies it by a scalar.
const std::string reverse = R"(@tile = external addrspace(3) global [0 x i8], align 4
define ptx_kernel void @reverse(ptr addrspace(1) %data, float %scale, i32 %last, ptr %unused) {
  %tid = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %p = getelementptr float, ptr addrspace(1) %data, i32 %tid
  %v = load float, ptr addrspace(1) %p
  %mine = getelementptr [2 x float], ptr addrspace(3) @tile, i32 %tid
  store float %v, ptr addrspace(3) %mine
  call void @llvm.nvvm.barrier.cta.sync.aligned.all(i32 0)
  %other = sub i32 %last, %tid
  %theirs = getelementptr [2 x float], ptr addrspace(3) @tile, i32 %other
  %w = load float, ptr addrspace(3) %theirs
  %r = fmul float %w, %scale
  store float %r, ptr addrspace(1) %p
  ret void
}
)";

class Simulate : public Cli {
protected:
  Simulate() {
    Tensor data(ElementType::F32, Shape{8, 8});
    for (int i = 0; i < 64; ++i)
      data.set(i, i);
    writeNpy(folder / "data.npy", data);
    writeFile(folder / "k.ll", reverse);
  }

  Ended simulate(const std::string& rest) const {
    return gemmscope("simulate k.ll --arch a100 --grid 1 --block 64 --shared 512 " + rest);
  }

  const std::string arguments = "--arg data.npy --arg f32:-0.5 --arg i32:63 --arg null ";
};

TEST_F(Simulate, SavesAnArgumentAndCounts) {
  Ended ended = simulate(arguments + "--save 0=out.npy --json");
  ASSERT_EQ(ended.status, 0) << ended;
  nlohmann::json json = ended.json();
  EXPECT_EQ(json["findings"], nlohmann::json::array());
  EXPECT_EQ(json["bank_conflicts"], 4);
  EXPECT_EQ(json["matrix_instructions"], 0);
  EXPECT_EQ(json["lines"][1]["line"], 7);
  EXPECT_EQ(json["lines"][1]["write_conflicts"], 2);

  NpyArray saved = readNpy(folder / "out.npy");
  EXPECT_EQ(saved.shape, (Shape{8, 8}));
  EXPECT_EQ(convertNpy(saved, ElementType::F32, "out").tensor.at(3), -30);
  EXPECT_EQ(convertNpy(readNpy(folder / "data.npy"), ElementType::F32, "data").tensor.at(3), 3);
}

TEST_F(Simulate, AFindingFailsTheCommand) {
  writeFile(folder / "k.ll", without(reverse, "barrier"));
  Ended ended = simulate(arguments + "--lines");
  EXPECT_EQ(ended.status, 1);
  EXPECT_THAT(ended.out,
              testing::StartsWith("race: line 7, workgroup (0, 0, 0), subgroup 1, lanes 0-31"));
  EXPECT_EQ(simulate(arguments + "--json").json()["findings"][0]["kind"], "race");
}

TEST_F(Simulate, ReadsStandardInput) {
  Ended ended = gemmscope(
      "simulate - --arch sm_80 --grid 1,1,1 --block 64 --shared 512 " + arguments, {}, reverse);
  EXPECT_EQ(ended.status, 0) << ended;
  EXPECT_THAT(ended.out, HasSubstr("no findings"));
}

TEST_F(Simulate, CountsTheLinesOfAWindowsFile) {
  std::string text = std::regex_replace(without(reverse, "barrier"), std::regex("\n"), "\r\n");
  writeFile(folder / "k.ll", "\xef\xbb\xbf" + text);
  EXPECT_EQ(simulate(arguments + "--json").json()["findings"][0]["line"], 7);
}

TEST_F(Simulate, TakesTensorMaps) {
  std::vector<std::string> words = {
      sourcePath("tests/sim/kernels/sm_90a_bf16_bf16_64x16x64_nt_tma.ll")};
  for (auto [box, shape] : {std::pair{"64x64:128", Shape{80, 176}},
                            {"16x64:128", {112, 176}},
                            {"64x16:32", {80, 112}}}) {
    Tensor ones(ElementType::I16, shape);
    for (int64_t i = 0; i < ones.count(); ++i)
      ones.set(i, 0x3f80);
    std::string file = fmt::format("{}.npy", words.size());
    writeNpy(folder / file, ones);
    words.insert(words.end(), {fmt::format("--arg=map:{}:{}", box, file), "--arg=i32:0",
                               "--arg=i32:0", "--arg=i64:0", "--arg=i64:0"});
  }
  words.insert(words.end(), 2, "--arg=null");
  Ended ended =
      gemmscope("simulate --arch h100 --grid 14 --block 128 --shared 65536 --save 10=c.npy", words);
  ASSERT_EQ(ended.status, 0) << ended;
  EXPECT_EQ(convertNpy(readNpy(folder / "c.npy"), ElementType::I16, "c").tensor.at(80 * 112 - 1),
            0x4330); // 176
}

TEST_F(Simulate, RefusesBadInputWithItsCause) {
  auto expectRefused = [](const Ended& ended, const char* message) {
    EXPECT_EQ(ended.status, 2) << ended;
    EXPECT_THAT(ended.err, HasSubstr(message));
  };
  expectRefused(simulate("--arg data.npy"), "takes 4 arguments, not 1");
  expectRefused(simulate("--arg absent.npy"), "absent.npy");
  expectRefused(simulate("--arg 5"), "a scalar such as i32:5");
  expectRefused(simulate("--arg i8:256"), "'256' is not a value of i8");
  expectRefused(simulate("--arg i32:-2147483649"), "is not a value of i32");
  expectRefused(simulate("--arg data.npy --arg f32:1 --arg i64:63 --arg null"),
                "scalar of 32 bits");
  expectRefused(simulate("--arg map:8x3:0:data.npy --arg f32:1 --arg i32:63 --arg null"),
                "multiple of 16 bytes");
  expectRefused(simulate(arguments + "--save 1=x.npy"), "is not a .npy file");
  expectRefused(gemmscope("simulate k.ll --arch a100 --grid 1,0 --block 64"),
                "--grid takes positive");
  expectRefused(gemmscope("simulate data.npy --arch a100 --grid 1 --block 64"), "not LLVM IR");
  writeFile(folder / "k.ll", mutated(reverse, {3}, "tid.x", "clock"));
  expectRefused(simulate(arguments),
                "k.ll:3: error: the simulator does not know llvm.nvvm.read.ptx.sreg.clock");
}

TEST_F(Cli, NativeAsksForAGpuInEveryCommand) {
  for (const char* command :
       {"simulate k.ll --grid 1 --block 64 --arch native", "layout --intrinsic X --arch native",
        "diff --gemm 8x8x8 --types f16,f16,f32 --arch gfx942 --versus arch=native"}) {
    Ended ended =
        execute({"sh", "-c",
                 fmt::format("GEMMSCOPE_HIP_LIBRARY=./none GEMMSCOPE_CUDA_LIBRARY=./none \"$0\" {}",
                             command),
                 programPath("gemmscope")});
    EXPECT_EQ(ended.status, 3) << ended;
  }
}

} // namespace
} // namespace gs::test
