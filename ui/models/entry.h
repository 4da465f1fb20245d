#pragma once

#include "driver/analysis.h"
#include "style/theme.h"

#include <QVariant>

namespace gs::ui {

/// A symbol and its colour.
struct Badge {
  const char* symbol = nullptr; ///< one of resources/icons
  Tone tone = Tone::Text;

  QIcon icon() const { return ui::icon(symbol, tone); }
};

constexpr Badge failureBadge{"warning", Tone::Bad}, noteBadge{"info", Tone::Info};

/// What a cell of any table shows.
struct Entry {
  enum Role { DetailRole = Qt::UserRole };

  QString text;
  Badge badge;    ///< colours the text too
  QString detail; ///< follows the text
  QString tip;

  QVariant data(int role) const;
};

Entry muted(QString text);
/// Set apart from facts and measurements by its sign and its colour.
Entry estimated(const QString& text);

/// No verdict stands for a refused config.
Badge badgeOf(std::optional<Verdict> verdict);
/// The verdict, the instruction and the reason.
Entry entryOf(const Analysis& analysis, size_t op, size_t setup);
Entry entryOf(const FunctionVerdict& verdict);

/// Whether the op gets no matrix instruction as things stand.
bool isMiss(const Cell& cell);

/// Whether each word of the query occurs in the text, in any letter case.
bool matchesWords(const QString& text, const QStringList& words);

} // namespace gs::ui
