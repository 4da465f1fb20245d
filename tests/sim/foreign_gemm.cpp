#include "foreign_gemm.h"

#include "support/error.h"
#include "support/files.h"
#include "support/number.h"

#include <random>

namespace gs::test {
namespace {

std::vector<int64_t> allIndices(const Tensor& tensor) {
  std::vector<int64_t> indices(tensor.count());
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

std::vector<double> valuesOf(const Tensor& tensor) {
  std::vector<double> values(tensor.count());
  tensor.read(allIndices(tensor), values);
  return values;
}

Tensor smallNumbers(ElementType type, Shape shape, unsigned seed) {
  Tensor tensor(type, std::move(shape));
  std::minstd_rand random(seed);
  std::vector<double> values(tensor.count());
  for (double& value : values)
    value = static_cast<int>(random() % 5) - 2;
  tensor.write(allIndices(tensor), values);
  return tensor;
}

} // namespace

std::vector<ForeignGemm> ForeignGemm::allIn(const std::filesystem::path& folder) {
  std::vector<ForeignGemm> all;
  for (const nlohmann::json& entry : nlohmann::json::parse(readFile(folder / "index.json"))) {
    ForeignGemm& gemm = all.emplace_back();
    gemm.entry = entry;
    gemm.name = entry["file"];
    gemm.ir = readFile(folder / gemm.name);
    gemm.m = entry["m"];
    gemm.n = entry["n"];
    gemm.k = entry["k"];
  }
  return all;
}

ForeignGemm ForeignGemm::named(const std::filesystem::path& folder, std::string_view prefix) {
  for (ForeignGemm& gemm : allIn(folder))
    if (gemm.name.starts_with(prefix))
      return gemm;
  internalError("no kernel {} in {}", prefix, folder.string());
}

sim::Result ForeignGemm::run(const std::string& text) {
  auto typeOf = [&](const char* key) { return parseElementType(entry[key].get<std::string>()); };
  if (a.bytes().empty()) {
    a = smallNumbers(typeOf("ab"), {m, k}, 1);
    b = smallNumbers(typeOf("ab"), entry["trans_b"] ? Shape{n, k} : Shape{k, n}, 2);
  }
  c = Tensor(typeOf("c"), Shape{m, n});
  sim::Launch launch{.grid = {entry["grid"], 1, 1},
                     .block = {entry["block"], 1, 1},
                     .dynamicSharedBytes = entry["shared_bytes"]};
  int operand = 0;
  for (const Tensor* tensor : {&a, &b, &c}) {
    if (!entry.contains("maps")) {
      launch.arguments.emplace_back(tensor->bytes());
      continue;
    }
    const nlohmann::json& map = entry["maps"][operand++];
    int64_t rows = tensor->shape()[0], columns = tensor->shape()[1];
    int bytes = bytesOf(tensor->type());
    launch.arguments.emplace_back(sim::TensorMap{tensor->bytes(),
                                                 bytes,
                                                 {columns, rows},
                                                 {columns * bytes},
                                                 {map["box"][1], map["box"][0]},
                                                 map["swizzle"]});
    // Triton passes the shape and strides as well.
    for (auto [value, width] : {std::pair{rows, 32}, {columns, 32}, {columns, 64}, {1, 64}})
      launch.arguments.emplace_back(sim::Scalar{static_cast<uint64_t>(value), width});
  }
  launch.arguments.insert(launch.arguments.end(), 2, sim::Null{});
  return sim::Simulator(text, *findTarget(entry["arch"].get<std::string>()).arch).launch(launch);
}

int64_t ForeignGemm::wrongElements() const {
  std::vector<double> left = valuesOf(a), result = valuesOf(c);
  std::vector<double> right = valuesOf(entry["trans_b"] ? b.view(b.type(), {{k, n}, {1, k}}) : b);
  int64_t wrong = 0;
  for (int64_t i = 0; i < m; ++i) {
    std::vector<double> row(n);
    for (int64_t step = 0; step < k; ++step)
      for (int64_t j = 0; j < n; ++j)
        row[j] += left[i * k + step] * right[step * n + j];
    for (int64_t j = 0; j < n; ++j)
      wrong +=
          result[i * n + j] != (isFloat(c.type()) ? FloatFormat(c.type()).round(row[j]) : row[j]);
  }
  return wrong;
}

} // namespace gs::test
