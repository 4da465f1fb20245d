#pragma once

#include "support/error.h"

#include <functional>
#include <memory>
#include <optional>

namespace gs::ui {

/// What a job made, or why it failed.
template <typename T>
struct Answer {
  std::shared_ptr<const T> value;
  std::optional<Error> error;
};

/// Each has threads of its own, so that verdicts never wait behind a compilation.
enum class Queue { Quick, Compile, Run, Disk };

/// Whether every job has ended and its answer has been delivered.
bool jobsAreIdle();
/// Blocks until the queue's threads have nothing to do.
void waitFor(Queue queue);
void waitForAllJobs();

/// Calls `action` on the UI thread, unless `stop` has been requested by then.
void deliver(const std::stop_token& stop, std::function<void()> action);

/// A place for one piece of background work, in which the newest wins. Starting anew, cancelling or
/// destroying it stops the work under way, whose answer is then never delivered.
class Job {
public:
  explicit Job(Queue queue) : queue(queue) {}
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job() { cancel(); }

  /// `work(stop_token)` runs on another thread and must own all that it uses. `done(Answer)` runs
  /// on the UI thread.
  template <typename Work, typename Done>
  void start(Work work, Done done) {
    using T = std::invoke_result_t<Work, const std::stop_token&>;
    auto value = std::make_shared<std::shared_ptr<const T>>();
    launch([work = std::move(work),
            value](const std::stop_token& stop) { *value = std::make_shared<T>(work(stop)); },
           [done = std::move(done), value](const std::optional<Error>& error) {
             done(Answer<T>{*value, error});
           });
  }

  void cancel();
  bool isRunning() const { return running; }

private:
  void launch(std::function<void(const std::stop_token&)> work,
              std::function<void(const std::optional<Error>&)> done);

  Queue queue;
  std::stop_source source;
  bool running = false;
};

} // namespace gs::ui
