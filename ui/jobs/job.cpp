#include "jobs/job.h"

#include <QCoreApplication>
#include <QThreadPool>

#include <atomic>
#include <mutex>

namespace gs::ui {
namespace {

constexpr std::array allQueues = {Queue::Quick, Queue::Compile, Queue::Run, Queue::Disk};

std::atomic<int> undelivered = 0;

/// Qt orders each hand-over between threads, but with locks that ThreadSanitizer cannot see. So a
/// sender also holds this one, and the receiver passes through it first.
std::mutex handOver;

auto onArrival(std::function<void()> action) {
  return [action = std::move(action)] {
    handOver.lock();
    handOver.unlock();
    action();
  };
}

QThreadPool& poolOf(Queue queue) {
  struct Pools {
    std::array<QThreadPool, allQueues.size()> all;
    Pools() {
      // Writes stay in order; elsewhere a stopped job that is still winding down must not hold up
      // its successor.
      for (Queue each : allQueues)
        of(each).setMaxThreadCount(each == Queue::Disk ? 1
                                                       : std::max(4, QThread::idealThreadCount()));
    }
    QThreadPool& of(Queue each) { return all[static_cast<size_t>(each)]; }
  };
  static Pools pools;
  return pools.of(queue);
}

} // namespace

bool jobsAreIdle() {
  return undelivered == 0;
}

void waitFor(Queue queue) {
  poolOf(queue).waitForDone();
}

void waitForAllJobs() {
  for (Queue queue : allQueues)
    waitFor(queue);
}

void deliver(const std::stop_token& stop, std::function<void()> action) {
  ++undelivered;
  std::scoped_lock lock(handOver);
  QMetaObject::invokeMethod(QCoreApplication::instance(),
                            onArrival([stop, action = std::move(action)] {
                              if (!stop.stop_requested())
                                action();
                              --undelivered;
                            }),
                            Qt::QueuedConnection);
}

void Job::cancel() {
  source.request_stop();
  running = false;
}

void Job::launch(std::function<void(const std::stop_token&)> work,
                 std::function<void(const std::optional<Error>&)> done) {
  cancel();
  source = {};
  running = true;
  ++undelivered;
  std::scoped_lock lock(handOver);
  poolOf(queue).start(
      onArrival([this, stop = source.get_token(), work = std::move(work), done = std::move(done)] {
        std::optional<Error> failure;
        try {
          throwIfStopped(stop);
          work(stop);
        } catch (const Error& error) {
          failure = error;
        } catch (const std::exception& error) {
          failure = Error(Error::Kind::Internal, error.what());
        }
        deliver(stop, [this, done, failure] {
          running = false;
          done(failure);
        });
        --undelivered;
      }));
}

} // namespace gs::ui
