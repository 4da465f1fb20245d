#include "style/strings.h"

#include "driver/analysis_summary.h"

#include <QLocale>

namespace gs::ui {

QString vqformat(fmt::string_view format, fmt::format_args arguments) {
  return qs(fmt::vformat(format, arguments));
}

QString grouped(int64_t count) {
  return QLocale(QLocale::English).toString(qlonglong{count});
}

QString timeText(double microseconds) {
  return qs(describeTime(microseconds)).replace("us", "µs");
}

QString typeset(std::string_view path) {
  return qs(path).replace(" > ", " → ");
}

QString counted(int64_t count, const QString& noun) {
  return grouped(count) + ' ' + noun + (count == 1 ? "" : "s");
}

QString sentence(std::string_view text) {
  QString result = qs(text).trimmed();
  if (result.isEmpty())
    return result;
  // A type, key, chip or kind of instruction keeps its spelling.
  QString word = result.section(' ', 0, 0);
  auto namesInstructionsOf = [name = word.toStdString()](const Architecture& arch) {
    return std::ranges::count(arch.intrinsics, name, &Intrinsic::family) > 0;
  };
  if (std::ranges::all_of(word, [](QChar c) { return c.isLower(); }) &&
      std::ranges::none_of(allArchitectures(), namesInstructionsOf))
    result[0] = result[0].toUpper();
  return QString(".?!").contains(result.back()) ? result : result + '.';
}

QString tooltip(const QString& text) {
  if (text.isEmpty())
    return {};
  constexpr int longLine = 70;
  return qformat("<div style='white-space:{}'>{}</div>",
                 text.size() > longLine ? "pre-wrap" : "pre", text.toHtmlEscaped());
}

} // namespace gs::ui
