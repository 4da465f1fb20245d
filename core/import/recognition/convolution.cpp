#include "import/recognition/convolution.h"

#include "import/recognition/views.h"

namespace gs {
namespace {

using namespace mlir;

/// The loop and its factor in `d * factor`.
std::optional<std::pair<unsigned, int64_t>> scaledLoop(AffineExpr expr) {
  int64_t factor = 1;
  if (auto product = dyn_cast<AffineBinaryOpExpr>(expr); expr.getKind() == AffineExprKind::Mul) {
    auto constant = dyn_cast<AffineConstantExpr>(product.getRHS());
    factor = constant ? constant.getValue() : 0;
    expr = product.getLHS();
  }
  auto loop = dyn_cast<AffineDimExpr>(expr);
  return loop && factor > 0 ? std::optional(std::pair(loop.getPosition(), factor)) : std::nullopt;
}

/// Gives the two loops of each window their axis's digit.
bool readAxes(linalg::LinalgOp op, ConvSpec& conv, std::string& letters) {
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  SmallVector<int64_t> sizes = op.getStaticLoopRanges();
  auto pad = op->getOperand(0).getDefiningOp<tensor::PadOp>();
  bool isPadded = pad && pad.getConstantPaddingValue() && isZero(pad.getConstantPaddingValue()) &&
                  pad.getLow().empty() && pad.getHigh().empty();
  for (auto [i, expr] : llvm::enumerate(maps[0].getResults())) {
    if (isa<AffineDimExpr>(expr))
      continue;
    auto sum = dyn_cast<AffineBinaryOpExpr>(expr);
    if (expr.getKind() != AffineExprKind::Add)
      return false;
    auto image = scaledLoop(sum.getLHS()), tap = scaledLoop(sum.getRHS());
    if (!image || !tap)
      return false;
    if (maps.back().isFunctionOfDim(tap->first))
      std::swap(image, tap);
    letters[image->first] = letters[tap->first] = static_cast<char>('0' + conv.axes.size());
    int64_t low = isPadded ? pad.getStaticLow()[i] : 0,
            high = isPadded ? pad.getStaticHigh()[i] : 0;
    conv.axes.push_back({op.getShape(&op->getOpOperand(0))[i] - low - high, sizes[tap->first], low,
                         high, image->second, tap->second});
    if (conv.axes.back().output() != sizes[image->first])
      return false;
  }
  return true;
}

/// `own` is the letter of the loop that this tensor's layout calls `as`.
std::string layoutOf(AffineMap map, std::string_view letters, char own, char as) {
  std::string layout;
  for (AffineExpr expr : map.getResults()) {
    size_t loop = 0;
    while (loop + 1 < letters.size() && !expr.isFunctionOfDim(loop))
      ++loop;
    layout += letters[loop] == own ? as : letters[loop];
  }
  // A missing dimension has size 1, and can go beside the group's.
  size_t group = layout.find('g');
  if (layout.find('c') == std::string::npos)
    layout.insert(group == std::string::npos ? 0 : group + 1, "c");
  if (layout.find('n') == std::string::npos)
    layout.insert(as == 'n' && group != std::string::npos ? group + 1 : 0, "n");
  return layout;
}

} // namespace

std::optional<ConvSpec> describeConvolution(const ImplicitGemm& gemm) {
  auto op = cast<linalg::LinalgOp>(gemm.op);
  const Problem& problem = gemm.problem;
  if (problem.kind != Problem::Kind::ConvForward || op.hasDynamicShape())
    return std::nullopt;
  ConvSpec conv{.inputType = problem.a.type,
                .filterType = problem.b.type,
                .outputType = problem.storedType(problem.result)};
  std::string letters(op.getNumLoops(), ' ');
  if (!readAxes(op, conv, letters))
    return std::nullopt;
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  for (auto [loop, size] : llvm::enumerate(op.getStaticLoopRanges())) {
    if (letters[loop] != ' ')
      continue;
    bool inInput = maps[0].isFunctionOfDim(loop), inFilter = maps[1].isFunctionOfDim(loop);
    char letter = !maps.back().isFunctionOfDim(loop) ? 'c' : !inFilter ? 'n' : inInput ? 'g' : 'k';
    letters[loop] = letter;
    conv.batch *= letter == 'n' ? size : 1;
    conv.groups *= letter == 'g' ? size : 1;
    conv.inputChannels *= letter == 'g' || letter == 'c' ? size : 1;
    conv.outputChannels *= letter == 'g' || letter == 'k' ? size : 1;
  }
  try {
    size_t rank = conv.axes.size();
    conv.inputLayout = convLayout(layoutOf(maps[0], letters, 'c', 'c'), ConvTensor::Input, rank);
    conv.filterLayout = convLayout(layoutOf(maps[1], letters, 'k', 'n'), ConvTensor::Filter, rank);
    conv.outputLayout =
        convLayout(layoutOf(maps.back(), letters, 'k', 'c'), ConvTensor::Output, rank);
    validate(conv);
  } catch (const Error&) {
    return std::nullopt;
  }
  return conv;
}

} // namespace gs
