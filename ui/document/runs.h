#pragma once

#include "document/results.h"
#include "driver/run.h"

namespace gs::ui {

/// The .npy files of a run.
struct RunFiles {
  QStringList inputs; ///< for the first arguments
  QString output;     ///< may be empty
};

/// A finished run of one op in one column.
struct Run {
  std::weak_ptr<const Program> program;
  int op = 0;
  Setup setup;
  RunFiles files;
  Answer<RunResult> answer;
};

/// Runs the selected kernel, on the simulator or a GPU, and remembers the last few results.
class Runs : public QObject {
  Q_OBJECT

public:
  Runs(Document& document, Results& results);

  bool canStart() const;
  void start(RunOptions options, const RunFiles& files);
  void cancel();

  bool isRunning() const { return job.isRunning(); }
  /// What is running, in words.
  const QString& activity() const { return description; }

  /// The newest run of the selected op in a column as it is now, or null.
  const Run* latest(int column) const;
  /// The same, of those that were timed on a GPU.
  std::optional<double> measuredMicroseconds(int column) const;

Q_SIGNALS:
  void changed();
  void progressed(double fraction);

private:
  bool isOf(const Run& run, int column) const;

  Document& document;
  Results& results;
  Job job{Queue::Run};
  QString description;
  std::list<Run> finished; ///< the newest first
};

} // namespace gs::ui
