#pragma once

#include <QColor>
#include <QFont>
#include <QIcon>

namespace gs::ui {

/// What a colour means. The theme says what it looks like.
enum class Tone {
  Window,
  Surface,
  Raised,
  Border,
  Text,
  Muted,
  Accent,
  OnAccent,
  Selection,
  Good,
  Info,
  Warning,
  Question,
  Bad,
  Highlight,

  OperandA = Info,
  OperandB = Warning,
  OperandC = Good,
  Estimate = Question,
};

enum class Theme { Light, Dark };

/// The desktop's own preference.
Theme desktopTheme();
Theme currentTheme();
/// Sets the application's style, font and palette.
void applyTheme(Theme theme);
/// For a finished window: under a sheet, each move to a new parent would restyle a widget's
/// children.
QString themeStyleSheet();

QColor color(Tone tone);
/// `amount` of the tone, over the surface.
QColor tint(Tone tone, double amount);
/// One of `count` colours that tell neighbours apart, and on which text can be read.
QColor seriesColor(int index, int count);
Tone operandTone(int operand);

QFont textFont(int pixels = 13, QFont::Weight weight = QFont::Normal);
QFont codeFont(int pixels = 12);

/// One of resources/icons, drawn in the tone of whichever theme is current.
QIcon icon(const QString& name, Tone tone = Tone::Muted);

} // namespace gs::ui
