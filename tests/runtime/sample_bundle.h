#pragma once

#include "harness/stand_in.h"
#include "runtime/runner.h"
#include "support/random_tensor.h"

namespace gs::test {

/// A 5x7x3 product of dynamic size, for one of the stand-in's built-in kernels.
inline Bundle sampleBundle(const std::string& arch, const std::string& kernel = "product") {
  constexpr int m = 5, n = 7, k = 3;
  const Size rows(1, {0}), cols(1, {1}), depth(1, {2});
  Bundle bundle{.arch = arch, .vendor = "any", .format = "cubin", .binary = "binary for " + arch};
  if (arch.starts_with("sm_"))
    bundle.portableBinary = "PTX for " + arch;
  bundle.launch = {
      .buffers = {Buffer::dense("a", Buffer::Use::Input, ElementType::F32, {rows, depth}),
                  Buffer::dense("b", Buffer::Use::Input, ElementType::F32, {depth, cols}),
                  Buffer::dense("c", Buffer::Use::Output, ElementType::F32, {rows, cols})},
      .symbolCount = 3,
      .kernels = {{.symbol = kernel,
                   .buffers = {0, 1, 2},
                   .grid = {GridExtent{{{rows, 2}, {cols, 4}}}, GridExtent{{{2}}}},
                   .threads = 256,
                   .sharedBytes = 65536,
                   .dynamicSharedBytes = 65536}}};
  Trial& trial = bundle.trial.emplace(Trial{.symbolValues = {m, n, k}, .result = 2});
  for (const Buffer& buffer : bundle.launch.buffers)
    fillRandom(trial.buffers.emplace_back(buffer, trial.symbolValues),
               {.seed = trial.buffers.size()});
  poison(trial.buffers[2]);
  trial.expected.values = Tensor(ElementType::F32, Shape{m * n});
  for (int index = 0; index < m * n; ++index) {
    double sum = 0;
    for (int i = 0; i < k; ++i)
      sum += trial.buffers[0].at(index / n * k + i) * trial.buffers[1].at(i * n + index % n);
    trial.expected.indices.push_back(index);
    trial.expected.values.set(index, sum);
    trial.expected.tolerances.push_back(1e-5);
  }
  bundle.blas = {
      .m = m, .n = n, .k = k, .a = {0, false, 0, k}, .b = {1, false, 0, n}, .c = {2, false, 0, n}};
  bundle.flops = 2 * m * n * k;
  return bundle;
}

inline Package packageOf(const std::vector<Bundle>& bundles) {
  Package package;
  for (const Bundle& bundle : bundles)
    addBundle(package, bundle);
  return package;
}

inline void writePackage(const std::filesystem::path& folder, const Package& package) {
  for (const auto& [name, bytes] : package.files) {
    std::filesystem::create_directories((folder / name).parent_path());
    writeFile(folder / name, bytes);
  }
  writeFile(folder / manifestName, package.json.dump());
}

inline auto throwsError(Error::Kind kind, const std::string& text) {
  return testing::Throws<Error>(
      testing::AllOf(testing::Field(&Error::kind, kind),
                     testing::Property(&Error::what, testing::HasSubstr(text))));
}

} // namespace gs::test
