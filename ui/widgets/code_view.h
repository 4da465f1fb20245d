#pragma once

#include "style/theme.h"
#include "support/syntax.h"

#include <Qsci/qsciscintilla.h>

namespace gs::ui {

/// Highlighted text with line numbers. It holds bytes, so what is loaded is what is saved. Lines
/// count from 1.
class CodeView : public QsciScintilla {
  Q_OBJECT

public:
  /// Backgrounds of whole lines; a later one covers an earlier one.
  enum class Shade { Changed, Added, Selected, Lit };

  static constexpr int rowsAbove = 2; ///< of a line that is brought to the top

  explicit CodeView(const QString& name);

  void setCode(std::string_view text, const Syntax& syntax);
  std::string code() const;

  /// In any letter case, as one edit. Returns how often.
  int replaceAll(const QString& text, const QString& replacement);

  void shade(Shade shade, std::span<const int> lines);
  bool isShaded(Shade shade, int line) const;
  /// Empty rows below some lines, which keep the view in step with another.
  void pad(const std::map<int, int>& rowsAfterLine);
  /// Underlines the word at a column, or the line for column 0, and writes the message below.
  void flag(int line, int column, const QString& message);
  void clearFlags();
  void setDimmed(bool on);

  int currentLine() const;
  bool isOnScreen(int line) const;
  /// Scrolls so that the line is near the top.
  void bringToTop(int line);
  /// Moves the caret there without currentLineChanged.
  void goToLine(int line);

  /// The lines that are on screen, each with its row in the viewport.
  std::vector<std::pair<int, QRect>> visibleLines() const;

Q_SIGNALS:
  /// By the user's click or key.
  void currentLineChanged(int line);

protected:
  void changeEvent(QEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;

private:
  long send(unsigned message, long first = 0, long second = 0) const;
  void applyColors();
  void fitMargin();
  void styleUpTo(int position);

  const Syntax* syntax = &mlirSyntax;
  bool dimmed = false;
};

} // namespace gs::ui
