#include "driver/run_case.h"
#include "driver/run_sample.h"
#include "support/random_tensor.h"

namespace gs {

Trial makeTrial(const Lowering& lowering, const RunOptions& options, int64_t samples,
                const std::stop_token& stop) {
  RunCase data(lowering, options, stop, makeRepeating);
  Trial trial = data.trial;
  const Tensor& result = trial.buffers[trial.result];
  if (lowering.launch.buffers[trial.result].use == Buffer::Use::Output)
    poison(result);
  trial.expected = data.expected(sampleElements(result.shape(), samples, options.seed));
  return trial;
}

} // namespace gs
