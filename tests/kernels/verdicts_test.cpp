#include "checking.h"

#include "harness/paths.h"
#include "plan/kernel_layouts.h"
#include "support/files.h"

#include <gmock/gmock.h>

namespace gs::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

Plan planOf(std::string_view sizes, std::string_view types, std::string_view arch,
            std::string_view settings = {}) {
  return test::planOf(gemmProgram(sizes, types), setupOf(arch, settings));
}

TEST(Verdicts, ListTheNearestTypesFirst) {
  auto program = gemmProgram("256x256x256", "f8E4M3FN,f8E4M3FN,f32");
  gs::Setup setup = setupOf("sm_80", "tf32=true");
  std::vector<ElementType> usable;
  for (const Candidate& candidate : explainCandidates(program->ops[0].problem, setup.target,
                                                      setup.settings, test::planOf(program, setup)))
    if (candidate.outcome == Candidate::Outcome::Usable)
      usable.push_back(candidate.intrinsic->a);
  ASSERT_FALSE(usable.empty());
  EXPECT_EQ(usable.front(), ElementType::F16);
  EXPECT_EQ(usable.back(), ElementType::TF32);
}

TEST(Verdicts, TakeAShallowInstructionOnlyIfItPadsNothing) {
  EXPECT_EQ(planOf("3072x5120x1000", "f16,f16,f32", "sm_80").config.intrinsic->k, 8);
  EXPECT_EQ(planOf("3000x5120x1000", "f16,f16,f32", "sm_80").config.intrinsic->k, 16);
}

TEST(Verdicts, TellOfTheZerosInAStridedBackwardPassAndDoNotCountThem) {
  auto planFor = [](int direction) {
    std::string line = fmt::format(
        "convfp16 -n 8 -c 64 -k 64 -H 56 -W 56 -y 3 -x 3 -p 1 -q 1 -u 2 -v 2 -F {}", direction);
    return test::planOf(Program::read({"conv.log", line}), setupOf("gfx942"));
  };
  Plan forward = planFor(1), backward = planFor(2);
  EXPECT_THAT(backward.reason, HasSubstr("75% of the products"));
  EXPECT_THAT(forward.reason, testing::Not(HasSubstr("of the products")));
  EXPECT_EQ(backward.estimate.flops, forward.estimate.flops);
}

TEST(Verdicts, FollowTypesAndSizes) {
  using enum Verdict;
  for (auto [sizes, types, arch, verdict] :
       {std::tuple{"256x256x256", "f16,f16,f32", "gfx942", Native},
        {"250x256x256", "f16,f16,f32", "gfx942", Padded},
        {"?x256x256", "f16,f16,f32", "gfx942", Padded},
        {"256x256x256", "f64,f64,f64", "gfx90a", Native},
        {"256x256x256", "f64,f64,f64", "gfx1100", None},
        {"256x256x256", "f32,f32,f32", "gfx1201", None},
        {"256x256x256", "f32,f32,f32", "sm_80", Maybe},
        {"256x256x256", "f16,f16,f32", "gfx1030", None},
        {"256x256x256", "bf16,bf16,f32", "sm_75", None},
        {"256x256x256", "u8,i8,i32", "gfx1100", Native},
        {"256x256x256", "u8,i8,i32", "gfx942", Widened},
        {"256x256x256", "f8E4M3FNUZ,f8E5M2FNUZ,f32", "gfx942", Native},
        {"256x256x256", "f8E4M3FNUZ,f8E5M2,f32", "gfx942", Widened},
        {"256x256x256", "f8E4M3FNUZ,f8E4M3FNUZ,f32", "gfx950", Widened},
        {"256x256x256", "f16,bf16,f32", "sm_80", Widened}})
    EXPECT_EQ(nameOf(planOf(sizes, types, arch).verdict), nameOf(verdict))
        << types << " on " << arch;
}

TEST(Verdicts, NoOperandIsEverNarrowedUnasked) {
  for (const Architecture& arch : allArchitectures())
    for (const char* a : {"f32", "f16", "bf16", "f8E4M3FN", "f8E5M2FNUZ"})
      for (const char* b : {"f32", "f16", "bf16", "f8E5M2", "f8E4M3FNUZ"})
        if (const Intrinsic* chosen =
                planOf("64x64x64", fmt::format("{},{},f16", a, b), arch.name).config.intrinsic) {
          EXPECT_TRUE(convertsExactly(parseElementType(a), chosen->a)) << chosen->name;
          EXPECT_TRUE(convertsExactly(parseElementType(b), chosen->b)) << chosen->name;
          EXPECT_EQ(chosen->c, ElementType::F32) << chosen->name;
        }
}

TEST(Verdicts, EveryFixGetsTheInstruction) {
  for (auto [types, arch, settings, fix] :
       {std::tuple{"f32,f32,f32", "sm_80", "", "tf32=true"},
        {"f16,f16,f32", "pvc", "subgroup_size=32", "subgroup_size=16"},
        {"i8,i8,i32", "ats", "subgroup_size=16", "subgroup_size=8"},
        {"f16,f16,f32", "gfx1100", "subgroup_size=64", "subgroup_size=32"},
        {"f16,f16,f32", "gfx942", "workgroup=40x40x8", "workgroup="}}) {
    Plan plan = planOf("256x256x256", types, arch, settings);
    EXPECT_EQ(plan.verdict, Verdict::Maybe);
    ASSERT_THAT(plan.fix, testing::Optional(testing::StartsWith(fix)));
    EXPECT_EQ(planOf("256x256x256", types, arch, fmt::format("{} {}", settings, *plan.fix)).verdict,
              Verdict::Native);
  }
}

TEST(Verdicts, PaddingIsWeighedInTheChoice) {
  Plan plan = planOf("48x48x4096", "f16,f16,f32", "gfx942");
  EXPECT_EQ(plan.config.intrinsic->m, 16);
  EXPECT_EQ(plan.verdict, Verdict::Native);
  EXPECT_NEAR(planOf("24x16x16", "f16,f16,f32", "gfx1100").paddingWaste, 0.25, 1e-9);
}

TEST(Refusals, GiveTheValueTheLimitAndWhatWouldWork) {
  for (auto [arch, settings, value, remedy] :
       {std::tuple{"gfx1100", "copy=direct", "gfx1100 cannot load", "copy=registers"},
        {"gfx942", "copy=tma", "copy=tma", "copy=direct"},
        {"gfx942", "copy=direct swizzle=pad", "without gaps", "swizzle=xor"},
        {"gfx942", "subgroup_size=32", "subgroup_size=32", "64 lanes"},
        {"gfx942", "subgroups=3x2", "powers of two", "2x2"},
        {"gfx942", "subgroups=8x4", "2048 threads", "at most 16 subgroups"},
        {"gfx942", "intrinsic=MFMA_I32_16x16x32_I8", "cannot hold every f16", "would work"},
        {"gfx942", "intrinsic=MFMA_F32_32x32x8_F16 workgroup=48x64x64", "not a multiple of",
         "64x64x64"},
        {"gfx942", "workgroup=256x256x64 stages=3", "131072 bytes", "stages=2"},
        {"sm_80", "workgroup=256x256x32 subgroups=1x1", "registers per lane", "more subgroups"},
        {"sm_80", "split_k=5000", "split_k=5000", "1024"}})
    EXPECT_THAT(refusalOf(gemmProgram("1024x1024x1024", "f16,f16,f32"), setupOf(arch, settings)),
                AllOf(HasSubstr(value), HasSubstr(remedy)));
  EXPECT_THAT(refusalOf(gemmProgram("64x64x63", "f16,f16,f32"), setupOf("sm_80", "copy=direct")),
              HasSubstr("aligned for only 16"));
}

TEST(FunctionVerdicts, SayWhetherOneChangeWouldDo) {
  auto answer = [](std::string_view second, std::string_view arch, std::string_view settings) {
    std::string text = fmt::format(R"(
      func.func @two(%a: tensor<64x64xf16>, %b: tensor<64x64x{0}>, %c: tensor<64x64xf32>)
          -> (tensor<64x64xf32>, tensor<64x64x{0}>) {{
        %0 = linalg.matmul ins(%a, %a : tensor<64x64xf16>, tensor<64x64xf16>) outs(%c : tensor<64x64xf32>) -> tensor<64x64xf32>
        %1 = linalg.matmul ins(%b, %b : tensor<64x64x{0}>, tensor<64x64x{0}>) outs(%b : tensor<64x64x{0}>) -> tensor<64x64x{0}>
        return %0, %1 : tensor<64x64xf32>, tensor<64x64x{0}>
      }})",
                                   second);
    Analysis analysis = analyze(Program::read({"two.mlir", text}), {setupOf(arch, settings)});
    const FunctionVerdict& verdict = analysis.functions.at(0).verdicts.at(0);
    return fmt::format("{} {} {}", nameOf(verdict.answer), verdict.subgroupSize,
                       verdict.fix.value_or("-"));
  };
  EXPECT_EQ(answer("bf16", "pvc", ""), "yes 16 -");
  EXPECT_EQ(answer("bf16", "ats", ""), "yes 8 -");
  EXPECT_EQ(answer("bf16", "pvc", "subgroup_size=32"), "maybe 32 subgroup_size=16");
  EXPECT_EQ(answer("f32", "pvc", ""), "maybe 16 tf32=true");
  EXPECT_EQ(answer("f32", "pvc", "subgroup_size=32"), "no 32 -");
  // The f64 op has no instruction, and that does not cost the other one its own.
  EXPECT_EQ(answer("f64", "pvc", ""), "no 16 -");
}

nlohmann::json referenceCases(std::string_view file) {
  return nlohmann::json::parse(readFile(sharedPath("reference") / file))["cases"];
}

TEST(Dpas, AgreesWithIntelsAnalysisOrDoesBetter) {
  GS_SKIP_WITHOUT_SHARED();
  int compared = 0;
  for (const nlohmann::json& row : referenceCases("dpas_cases.json")) {
    std::string arch = row["arch"], a = row["a"], b = row["b"], c = row["c"],
                theirs = row["july_2024"].is_null() ? "" : row["july_2024"];
    // Chips that the table lacks, and types that no GEMM here has.
    if ((arch != "pvc" && arch != "ats") || a == "i4" || a == "i16")
      continue;
    SCOPED_TRACE(row.dump());
    std::string settings = row["input_precision"] == "tf32" ? "tf32=true " : "";
    if (!row["threads_per_warp"].is_null())
      settings += "subgroup_size=" + row["threads_per_warp"].dump();
    Cell cell = analyze(gemmProgram("256x256x256", fmt::format("{},{},{}", a, b, c)),
                        {setupOf(arch, settings)})
                    .cells[0][0];
    bool ours = cell.plan && cell.plan->config.intrinsic;
    ++compared;
    // Their "Maybe" is a subgroup size left open, which the planner chooses.
    if (theirs != "False") {
      EXPECT_TRUE(ours);
    } else if (ours) {
      // On purpose: operands are widened exactly, and the sums are converted after the loop.
      const Intrinsic& chosen = *cell.plan->config.intrinsic;
      EXPECT_TRUE(cell.plan->verdict == Verdict::Widened || nameOf(chosen.c) != c);
      EXPECT_EQ(row["threads_per_warp"], chosen.subgroupSize);
    }
  }
  EXPECT_GE(compared, 40);
}

TEST(Padding, IsNeverMoreThanIrees) {
  GS_SKIP_WITHOUT_SHARED();
  for (const nlohmann::json& row : referenceCases("pad_cases.json")) {
    SCOPED_TRACE(row["test"]);
    std::string op = row["op"];
    // An implicit GEMM's sizes: K is the filter less its output channels, and M the rest of the
    // output.
    auto sizes = [&](const nlohmann::json& rhs, const nlohmann::json& out) {
      auto product = [](const nlohmann::json& shape) {
        int64_t total = 1;
        for (const nlohmann::json& size : shape)
          total *= size.is_null() ? 0 : size.get<int64_t>();
        return total;
      };
      const nlohmann::json& n = op == "conv_nchw_fchw" ? out[1] : out.back();
      if (n.is_null() || product(out) == 0)
        return std::array<int64_t, 3>{};
      return std::array<int64_t, 3>{product(out) / n.get<int64_t>(), n,
                                    product(rhs) / n.get<int64_t>()};
    };
    auto [m, n, k] = sizes(row["rhs"], row["out"]);
    std::string settings = row.contains("only_intrinsic")
                               ? "intrinsic=" + row["only_intrinsic"].get<std::string>()
                               : "";
    Plan plan = planOf(m ? fmt::format("{}x{}x{}", m, n, k) : "?x?x?", "f16,f16,f32",
                       row["arch"].get<std::string>(), settings);
    if (m && std::min(m, n) <= 4) {
      // IREE leaves such a matmul alone but pads such a convolution; here both get plain FMAs.
      EXPECT_EQ(plan.verdict, Verdict::None);
      continue;
    }
    EXPECT_TRUE(row["changed"]);
    EXPECT_EQ(plan.verdict, Verdict::Padded);
    if (m) {
      // Less for convolutions: K is padded once as a whole, not at each place of the window.
      auto [paddedM, paddedN, paddedK] = sizes(row["padded_rhs"], row["padded_out"]);
      double theirs =
          1 - static_cast<double>(m * n * k) / static_cast<double>(paddedM * paddedN * paddedK);
      if (op.starts_with("conv"))
        EXPECT_LT(plan.paddingWaste, theirs);
      else
        EXPECT_NEAR(plan.paddingWaste, theirs, 1e-9);
    }
  }
}

TEST(IreeAttribute, CountsInItsUnits) {
  auto attribute = [](std::string_view sizes, std::string_view arch, std::string_view settings) {
    auto program = gemmProgram(sizes, "f16,f16,f32");
    gs::Setup setup = setupOf(arch, fmt::format("split_k=1 {}", settings));
    return ireeAttribute(program->ops[0].problem, setup.target, test::planOf(program, setup).config)
        .value_or("none");
  };
  EXPECT_EQ(attribute("1024x1024x1024", "gfx942",
                      "intrinsic=MFMA_F32_16x16x16_F16 workgroup=64x128x128 subgroups=2x2"),
            "#iree_gpu.lowering_config<{mma_kind = #iree_gpu.mma_layout<MFMA_F32_16x16x16_F16>, "
            "promote_operands = [0, 1], reduction = [0, 0, 8], subgroup = [2, 4, 0], workgroup = "
            "[64, 128, 0]}>");
  EXPECT_THAT(attribute("513x513x513", "gfx1201", "workgroup=64x128x16"),
              AllOf(HasSubstr("<WMMAR4_F32_16x16x16_F16>"), HasSubstr("padding = [64, 128, 16]")));
  EXPECT_THAT(attribute("256x256x256", "sm_80", "workgroup=64x64x128 subgroups=2x2"),
              AllOf(HasSubstr("<NV_MMA_SYNC_F32_16x8x16_F16>"), HasSubstr("subgroup = [2, 4, 0]")));
  EXPECT_THAT(attribute("256x256x256", "gfx950", "copy=direct"), HasSubstr("use_global_load_dma"));
  EXPECT_EQ(attribute("256x256x256", "sm_80", "intrinsic=MMA_SYNC_F32_16x8x8_F16"), "none");
  EXPECT_EQ(attribute("256x256x256", "pvc", ""), "none");
}

} // namespace
} // namespace gs::test
