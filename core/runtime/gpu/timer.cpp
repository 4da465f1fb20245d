#include "runtime/gpu/timer.h"

#include <cmath>

namespace gs {
namespace {

// A sample is long enough to hide the events' resolution, and short enough for the launch queue.
constexpr double sampleUs = 2000;
constexpr int maxLaunchesPerSample = 200;
// Slow kernels get fewer samples.
constexpr double budgetUs = 1e6;
constexpr int minSamples = 5, maxSamples = 25, samplesPerWarmUp = 3;

class Stopwatch {
public:
  Stopwatch(const GpuDriver& driver, int copies, const Announce& announce)
      : driver(driver), copies(copies), announce(announce) {
    for (Handle* event : {&begin, &end}) {
      driver.createEvent(event, 0);
      events.add(driver.destroyEvent, *event);
    }
  }

  double microsecondsPerLaunch(const Contender& contender, int launches) {
    announce("timing " + contender.name);
    // With a launch ahead of the first event, the device does not wait for the host inside the
    // span.
    contender.enqueue(nextCopy++ % copies);
    driver.recordEvent(begin, nullptr);
    for (int i = 0; i < launches; ++i)
      contender.enqueue(nextCopy++ % copies);
    driver.recordEvent(end, nullptr);
    driver.synchronize(nullptr);
    float milliseconds = 0;
    driver.elapsedMilliseconds(&milliseconds, begin, end);
    return milliseconds * 1000.0 / launches;
  }

private:
  const GpuDriver& driver;
  int copies, nextCopy = 0;
  const Announce& announce;
  Cleanup events;
  Handle begin = nullptr, end = nullptr;
};

} // namespace

std::vector<Timing> race(const GpuDriver& driver, std::span<const Contender> contenders, int copies,
                         const Announce& announce) {
  Stopwatch stopwatch(driver, copies, announce);
  std::vector<Timing> timings;
  double slowestUs = 1;
  for (const Contender& contender : contenders) {
    const double us = std::max(stopwatch.microsecondsPerLaunch(contender, 1), 1.0);
    slowestUs = std::max(slowestUs, us);
    timings.push_back(
        {.launchesPerSample = std::min<int>(std::ceil(sampleUs / us), maxLaunchesPerSample)});
  }
  const int count = std::clamp<int>(budgetUs / slowestUs, minSamples, maxSamples);
  std::vector<std::vector<double>> samples(contenders.size());
  for (int round = -count / samplesPerWarmUp; round < count; ++round)
    for (size_t i = 0; i < contenders.size(); ++i) {
      const double us =
          stopwatch.microsecondsPerLaunch(contenders[i], timings[i].launchesPerSample);
      if (round >= 0)
        samples[i].push_back(us);
    }
  for (size_t i = 0; i < contenders.size(); ++i) {
    std::ranges::sort(samples[i]);
    timings[i].samples = count;
    timings[i].medianUs = samples[i][count / 2];
    timings[i].lowUs = samples[i][count / 10];
    timings[i].highUs = samples[i][count - 1 - count / 10];
  }
  return timings;
}

double measureCopyBandwidth(const GpuDriver& driver, const Announce& announce) {
  const int64_t bytes = std::min(int64_t{1} << 30, driver.freeBytes() / 4);
  Cleanup memory;
  const DevicePointer from = driver.allocate(bytes, memory), to = driver.allocate(bytes, memory);
  const Contender copy{"a copy", [&](int) { driver.copy(to, from, bytes, nullptr); }};
  return 2.0 * bytes / race(driver, std::span(&copy, 1), 1, announce).front().medianUs / 1000;
}

} // namespace gs
