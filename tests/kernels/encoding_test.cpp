// The materialised IR, evaluated by its ops' own definitions.

#include "checking.h"

#include "driver/packing.h"
#include "driver/program_module.h"
#include "harness/tensors.h"
#include "reference/evaluator.h"
#include "support/random_tensor.h"
#include "transforms/passes.h"

#include <mlir/Dialect/Func/IR/FuncOps.h>
#include <mlir/Pass/PassManager.h>

#include <numeric>

namespace gs::test {
namespace {

TEST(MaterializedEncoding, PacksAsTheKernelsDoAndKeepsTheProduct) {
  constexpr int64_t batch = 2, m = 37, n = 21, k = 70;
  auto program = gemmProgram("37x21x70", "i8,i8,i32", "nn", "2");
  std::array inputs{Tensor(ElementType::I8, Shape{batch, m, k}),
                    Tensor(ElementType::I8, Shape{batch, k, n})};
  for (int i = 0; i < 2; ++i) {
    RandomValues values;
    values.seed = i + 1;
    fillRandom(inputs[i], values);
  }
  std::vector<double> product(batch * m * n);
  std::vector<int64_t> indices(product.size());
  std::iota(indices.begin(), indices.end(), 0);
  for (int64_t i : indices)
    for (int64_t step = 0; step < k; ++step)
      product[i] +=
          inputs[0].at(i / n * k + step) * inputs[1].at((i / (m * n) * k + step) * n + i % n);

  for (const char* arch : {"gfx942", "gfx1100", "sm_80", "pvc"}) {
    SCOPED_TRACE(arch);
    gs::Setup setup = setupOf(arch, "data_tiling=true workgroup=96x32x64 subgroups=2x1");
    std::unique_ptr<mlir::MLIRContext> context = makeContext();
    OpModule input = moduleOf(*program, 0, *setup.target.arch, *context);
    auto function = input.op->getParentOfType<mlir::func::FuncOp>();
    mlir::PassManager passes(context.get());
    passes.addPass(createConfigurePass(setup.target, setup.settings, input.op));
    passes.addPass(createMaterializeEncodingPass());
    ASSERT_TRUE(mlir::succeeded(passes.run(*input.module)));

    mlir::Operation* sum = nullptr;
    function.walk([&](mlir::Operation* op) { sum = op->hasAttr("gs.plain_maps") ? op : sum; });
    ASSERT_NE(sum, nullptr);
    mlir::Value result = function.front().getTerminator()->getOperand(0);
    std::vector<reference::Argument> arguments;
    for (int i = 0; i < 2; ++i)
      arguments.push_back(
          {function.getArgument(i), inputs[i].shape(), [&, i] { return inputs[i]; }});
    reference::Evaluator evaluator(
        {sum, result.getDefiningOp(), {sum->getOperand(0), sum->getOperand(1)}, result}, arguments);
    for (int i = 0; i < 2; ++i) {
      Packer packer(program->ops[0].problem, setup.target, planOf(program, setup).config, i);
      Tensor defined = evaluator.input(i), packed = packer.pack(inputs[i]);
      EXPECT_EQ(defined.shape(), packed.shape());
      EXPECT_EQ(valuesOf(defined), valuesOf(packed));
    }
    evaluator.prepareResult();
    EXPECT_EQ(valuesOf(evaluator.expected(indices).values), product);
  }
}

} // namespace
} // namespace gs::test
