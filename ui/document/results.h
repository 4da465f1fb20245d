#pragma once

#include "document/document.h"
#include "document/insight.h"
#include "driver/analysis_summary.h"
#include "jobs/job.h"

#include <QElapsedTimer>
#include <QTimer>

#include <list>

namespace gs::ui {

/// An analysis, with the columns that it was made for.
struct Verdicts {
  Analysis analysis;
  Columns columns;
  std::vector<Shares> shares; ///< by column

  const Program& program() const { return *analysis.program; }
};

/// What follows from a document, computed in the background.
class Results : public QObject {
  Q_OBJECT

public:
  explicit Results(Document& document);

  /// Whether the verdicts have yet to catch up with the document.
  bool isAnalyzing() const { return analyzing.isRunning() || typingPause.isActive(); }
  bool isCompiling() const;
  bool isIdle() const { return !isAnalyzing() && jobsAreIdle(); }

  /// Of the newest analysis that has ended; both are empty before the first.
  const Answer<Verdicts>& verdicts() const { return analyzed; }
  /// The selected op; -1 while analyzing, or if there is none.
  int op() const;
  /// Of the selected cell; both are empty while it is being gathered.
  const Answer<Insight>& insight() const { return gathered; }
  /// The selected op, compiled for a column. Both are empty until it is, and asking starts that.
  Answer<Lowering> lowering(int column);

Q_SIGNALS:
  /// Anything above, or the document's view.
  void changed();

private:
  struct Compilation {
    int op = 0;
    Setup setup;
    Job job{Queue::Compile};
    Answer<Lowering> answer;
  };

  void invalidate();
  void startAnalysis();
  void followSelection();
  void dropUnwantedCompilations();

  Document& document;
  QTimer typingPause;
  QElapsedTimer sinceEdit;
  Job analyzing{Queue::Quick}, gathering{Queue::Quick};
  std::shared_ptr<const Program> program; ///< of the document's source, once it has been read
  Answer<Verdicts> analyzed;
  Answer<Insight> gathered;
  std::optional<std::pair<int, int>> gatheredFor; ///< op and column
  std::list<Compilation> compilations;            ///< of `program`, the last used first
};

} // namespace gs::ui
