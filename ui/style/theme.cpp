#include "style/theme.h"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QProxyStyle>
#include <QStyleOption>
#include <QSvgRenderer>

namespace gs::ui {
namespace {

struct Swatch {
  const char* name; ///< in the style sheet
  QRgb light, dark;
};

/// In the order of Tone.
constexpr std::array<Swatch, 15> swatches = {{
    {"@window", 0xeceef3, 0x121419},
    {"@surface", 0xffffff, 0x1b1e25},
    {"@raised", 0xf6f7fa, 0x232730},
    {"@border", 0xd8dce5, 0x343a47},
    {"@text", 0x1b2130, 0xe2e6ee},
    {"@muted", 0x646e82, 0x949db0},
    {"@accent", 0x3557d6, 0x86a2ff},
    {"@onAccent", 0xffffff, 0x10131b},
    {"@selection", 0xe1e8ff, 0x2b3559},
    {"@good", 0x15803d, 0x5ad18a},
    {"@info", 0x0e7397, 0x55c2e6},
    {"@warning", 0xae5f08, 0xf0b24f},
    {"@question", 0x8341d0, 0xc39bfa},
    {"@bad", 0xc92f3d, 0xff8088},
    {"@highlight", 0xf2c200, 0xd9b23a},
}};

Theme current = Theme::Light;

QByteArray resource(const QString& path) {
  QFile file(path);
  return file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
}

class ToneIconEngine : public QIconEngine {
public:
  ToneIconEngine(QString name, Tone tone) : name(std::move(name)), tone(tone) {}

  QIconEngine* clone() const override { return new ToneIconEngine(name, tone); }

  void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
    painter->drawPixmap(rect,
                        pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    QColor ink = color(state == QIcon::On && tone == Tone::Muted ? Tone::Accent : tone);
    if (mode == QIcon::Disabled)
      ink = tint(Tone::Muted, 0.4);
    QString key = name + ink.name() + QString::number(size.width());
    QPixmap drawn;
    if (QPixmapCache::find(key, &drawn))
      return drawn;
    drawn = QPixmap(size);
    drawn.fill(Qt::transparent);
    QPainter painter(&drawn);
    QSvgRenderer(resource(":/icons/" + name + ".svg").replace("currentColor", ink.name().toUtf8()))
        .render(&painter);
    painter.end();
    QPixmapCache::insert(key, drawn);
    return drawn;
  }

private:
  QString name;
  Tone tone;
};

/// Fusion, with what a style sheet cannot say.
class Style : public QProxyStyle {
public:
  Style() : QProxyStyle("Fusion") {}

  int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                QStyleHintReturn* data) const override {
    if (hint == SH_ComboBox_Popup || hint == SH_DialogButtonBox_ButtonsHaveIcons ||
        hint == SH_UnderlineShortcut || hint == SH_ComboBox_AllowWheelScrolling)
      return 0;
    return QProxyStyle::styleHint(hint, option, widget, data);
  }

  QIcon standardIcon(StandardPixmap which, const QStyleOption* option,
                     const QWidget* widget) const override {
    if (which == SP_MessageBoxQuestion)
      return icon("info", Tone::Accent);
    if (which == SP_MessageBoxWarning)
      return icon("warning", Tone::Bad);
    return QProxyStyle::standardIcon(which, option, widget);
  }

  void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
    if (element == PE_IndicatorCheckBox) {
      bool checked = option->state & State_On;
      icon(checked ? "checked" : "unchecked", checked ? Tone::Accent : Tone::Muted)
          .paint(painter, option->rect, Qt::AlignCenter,
                 option->state & State_Enabled ? QIcon::Normal : QIcon::Disabled);
    } else {
      QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
  }
};

QPalette themePalette() {
  QPalette palette(color(Tone::Raised), color(Tone::Window));
  for (auto [role, tone] : {std::pair{QPalette::Base, Tone::Surface},
                            {QPalette::AlternateBase, Tone::Raised},
                            {QPalette::Text, Tone::Text},
                            {QPalette::WindowText, Tone::Text},
                            {QPalette::ButtonText, Tone::Text},
                            {QPalette::PlaceholderText, Tone::Muted},
                            {QPalette::Highlight, Tone::Selection},
                            {QPalette::HighlightedText, Tone::Text},
                            {QPalette::Link, Tone::Accent}})
    palette.setColor(role, color(tone));
  for (auto role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText})
    palette.setColor(QPalette::Disabled, role, tint(Tone::Muted, 0.6));
  return palette;
}

} // namespace

Theme desktopTheme() {
  // First asked before any theme has replaced the desktop's palette.
  static const Theme desktop =
      QApplication::palette().window().color().lightnessF() < 0.5 ? Theme::Dark : Theme::Light;
  return desktop;
}

Theme currentTheme() {
  return current;
}

void applyTheme(Theme theme) {
  desktopTheme();
  current = theme;
  if (!dynamic_cast<Style*>(QApplication::style())) {
    QApplication::setStyle(new Style);
    QApplication::setFont(textFont());
  }
  QApplication::setPalette(themePalette());
}

QString themeStyleSheet() {
  QByteArray sheet = resource(":/window.qss");
  for (size_t i = 0; i < swatches.size(); ++i)
    sheet.replace(swatches[i].name, color(static_cast<Tone>(i)).name().toUtf8());
  return sheet;
}

QColor color(Tone tone) {
  const Swatch& swatch = swatches[static_cast<size_t>(tone)];
  return current == Theme::Dark ? swatch.dark : swatch.light;
}

QColor tint(Tone tone, double amount) {
  QColor over = color(tone), under = color(Tone::Surface);
  return QColor::fromRgbF(std::lerp(under.redF(), over.redF(), amount),
                          std::lerp(under.greenF(), over.greenF(), amount),
                          std::lerp(under.blueF(), over.blueF(), amount));
}

QColor seriesColor(int index, int count) {
  double hue = std::fmod(0.6 + 0.92 * index / std::max(count, 2), 1);
  double step = count > 8 && index % 2 ? 0.06 : 0;
  return current == Theme::Dark ? QColor::fromHslF(hue, 0.38, 0.29 + step)
                                : QColor::fromHslF(hue, 0.68, 0.85 - step);
}

Tone operandTone(int operand) {
  return std::array{Tone::OperandA, Tone::OperandB, Tone::OperandC}[operand];
}

QFont textFont(int pixels, QFont::Weight weight) {
  QFont font("Inter");
  font.setStyleHint(QFont::SansSerif);
  // Shaping would turn the x of a name such as MFMA_F32_16x16x4 into a multiplication sign.
  font.setStyleStrategy(QFont::StyleStrategy(QFont::NoSubpixelAntialias | QFont::PreferNoShaping));
  font.setPixelSize(pixels);
  font.setWeight(weight);
  return font;
}

QFont codeFont(int pixels) {
  QFont font = textFont(pixels);
  font.setFamilies({"DejaVu Sans Mono"});
  font.setStyleHint(QFont::Monospace);
  return font;
}

QIcon icon(const QString& name, Tone tone) {
  return QIcon(new ToneIconEngine(name, tone));
}

} // namespace gs::ui
