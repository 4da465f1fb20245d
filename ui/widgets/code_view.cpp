#include "widgets/code_view.h"

#include "models/tokens.h"
#include "support/text.h"

#include <QKeyEvent>
#include <Qsci/qscicommandset.h>

namespace gs::ui {
namespace {

constexpr int flagIndicator = 8;
constexpr int flagStyle = 20;

constexpr std::pair<Token, Tone> tokenTones[] = {
    {Token::Comment, Tone::Muted},  {Token::String, Tone::Good}, {Token::Number, Tone::Warning},
    {Token::Value, Tone::Text},     {Token::Type, Tone::Info},   {Token::Operation, Tone::Accent},
    {Token::Symbol, Tone::Question}};

/// Breaks a message between words, since annotations do not wrap.
QString wrapped(const QString& message, int columns) {
  QStringList lines = {""};
  for (const QString& word : message.simplified().split(' ')) {
    if (!lines.back().isEmpty() && lines.back().size() + word.size() >= columns)
      lines << "";
    lines.back() += ' ' + word;
  }
  return lines.join('\n');
}

} // namespace

CodeView::CodeView(const QString& name) {
  setAccessibleName(name);
  setUtf8(true);
  setFrameShape(NoFrame);
  setMarginType(0, NumberMargin);
  setMarginWidth(1, 0);
  setScrollWidth(1);
  setScrollWidthTracking(true);
  setExtraAscent(1);
  setExtraDescent(1);
  setTabWidth(4);
  setIndentationWidth(2);
  setIndentationsUseTabs(false);
  setAutoIndent(true);
  setAnnotationDisplay(AnnotationStandard);
  send(SCI_SETMARGINLEFT, 0, 6);
  send(SCI_SETMODEVENTMASK, SC_MOD_INSERTTEXT | SC_MOD_DELETETEXT);
  send(SCI_SETFONTQUALITY, SC_EFF_QUALITY_ANTIALIASED);
  viewport()->setAcceptDrops(false); // a dropped file is for the window to open
  setAcceptDrops(false);
  for (Shade each : {Shade::Changed, Shade::Added, Shade::Selected, Shade::Lit})
    markerDefine(Background, static_cast<int>(each));
  indicatorDefine(SquiggleIndicator, flagIndicator);
  // These keys are the window's.
  for (int key : {Qt::Key_T, Qt::Key_L})
    if (QsciCommand* command = standardCommands()->boundTo(int{Qt::CTRL} | key))
      command->setKey(0);
  connect(this, &CodeView::SCN_STYLENEEDED, this, &CodeView::styleUpTo);
  connect(this, &CodeView::linesChanged, this, &CodeView::fitMargin);
  connect(this, &CodeView::SCN_ZOOM, this, &CodeView::fitMargin);
  applyColors();
}

long CodeView::send(unsigned message, long first, long second) const {
  return SendScintilla(message, static_cast<unsigned long>(first), second);
}

void CodeView::applyColors() {
  auto ink = [this](Tone tone) { return dimmed ? tint(tone, 0.3) : ui::color(tone); };
  QFont face = codeFont();
  SendScintilla(SCI_STYLESETFONT, STYLE_DEFAULT, qPrintable(face.families().front()));
  send(SCI_STYLESETSIZEFRACTIONAL, STYLE_DEFAULT,
       face.pixelSize() * 72 * SC_FONT_SIZE_MULTIPLIER / logicalDpiY());
  SendScintilla(SCI_STYLESETFORE, STYLE_DEFAULT, ink(Tone::Text));
  SendScintilla(SCI_STYLESETBACK, STYLE_DEFAULT, ui::color(Tone::Surface));
  send(SCI_STYLECLEARALL);
  for (auto [token, tone] : tokenTones)
    SendScintilla(SCI_STYLESETFORE, static_cast<int>(token), ink(tone));
  SendScintilla(SCI_STYLESETFORE, flagStyle, ui::color(Tone::Bad));
  SendScintilla(SCI_STYLESETBACK, flagStyle, tint(Tone::Bad, 0.1));
  setMarginsForegroundColor(tint(Tone::Muted, 0.7));
  setMarginsBackgroundColor(ui::color(Tone::Surface));
  setCaretForegroundColor(ui::color(Tone::Text));
  setSelectionBackgroundColor(tint(Tone::Accent, 0.28));
  resetSelectionForegroundColor();
  setIndicatorForegroundColor(ui::color(Tone::Bad), flagIndicator);
  setMarkerBackgroundColor(tint(Tone::Warning, 0.13), static_cast<int>(Shade::Changed));
  setMarkerBackgroundColor(tint(Tone::Good, 0.15), static_cast<int>(Shade::Added));
  setMarkerBackgroundColor(ui::color(Tone::Selection), static_cast<int>(Shade::Selected));
  setMarkerBackgroundColor(tint(Tone::Highlight, 0.26), static_cast<int>(Shade::Lit));
  fitMargin();
}

void CodeView::fitMargin() {
  setMarginWidth(0, QString(QString::number(std::max(lines(), 10)).size(), '9'));
  setMarginWidth(0, marginWidth(0) + 7);
}

void CodeView::setDimmed(bool on) {
  if (std::exchange(dimmed, on) != on)
    applyColors();
}

void CodeView::setCode(std::string_view text, const Syntax& newSyntax) {
  syntax = &newSyntax;
  bool locked = isReadOnly();
  QSignalBlocker notAnEdit(this);
  setReadOnly(false);
  send(SCI_SETUNDOCOLLECTION, 0);
  send(SCI_CLEARALL);
  markerDeleteAll();
  SendScintilla(SCI_APPENDTEXT, static_cast<uintptr_t>(text.size()),
                text.empty() ? "" : text.data());
  send(SCI_EMPTYUNDOBUFFER);
  send(SCI_SETUNDOCOLLECTION, 1);
  setReadOnly(locked);
  setEolMode(text.find("\r\n") == text.npos ? EolUnix : EolWindows);
  setScrollWidth(1);
  fitMargin();
}

std::string CodeView::code() const {
  return {static_cast<const char*>(SendScintillaPtrResult(SCI_GETCHARACTERPOINTER)),
          static_cast<size_t>(length())};
}

int CodeView::replaceAll(const QString& text, const QString& replacement) {
  QByteArray from = text.toUtf8(), to = replacement.toUtf8();
  auto withBytes = [this](unsigned message, const QByteArray& bytes) {
    return SendScintilla(message, static_cast<uintptr_t>(bytes.size()), bytes.constData());
  };
  int count = 0;
  QSignalBlocker oneEdit(this);
  beginUndoAction();
  send(SCI_SETSEARCHFLAGS, 0);
  send(SCI_TARGETWHOLEDOCUMENT);
  for (; !from.isEmpty() && withBytes(SCI_SEARCHINTARGET, from) >= 0; ++count) {
    withBytes(SCI_REPLACETARGET, to);
    send(SCI_SETTARGETRANGE, send(SCI_GETTARGETEND), length());
  }
  endUndoAction();
  oneEdit.unblock();
  Q_EMIT textChanged();
  return count;
}

void CodeView::styleUpTo(int position) {
  long first = send(SCI_LINEFROMPOSITION, send(SCI_GETENDSTYLED));
  long last = send(SCI_LINEFROMPOSITION, position), start = send(SCI_POSITIONFROMLINE, first);
  const auto* text = static_cast<const char*>(SendScintillaPtrResult(SCI_GETCHARACTERPOINTER));
  std::string tokens;
  for (long line = first; line <= last; ++line)
    tokens += tokenize(
        {text + start + tokens.size(), static_cast<size_t>(send(SCI_LINELENGTH, line))}, *syntax);
  send(SCI_STARTSTYLING, start);
  SendScintilla(SCI_SETSTYLINGEX, static_cast<uintptr_t>(tokens.size()), tokens.data());
}

void CodeView::shade(Shade shade, std::span<const int> lines) {
  send(SCI_MARKERDELETEALL, static_cast<int>(shade));
  for (int line : lines)
    send(SCI_MARKERADD, line - 1, static_cast<int>(shade));
}

bool CodeView::isShaded(Shade shade, int line) const {
  return markersAtLine(line - 1) >> static_cast<int>(shade) & 1;
}

void CodeView::pad(const std::map<int, int>& rowsAfterLine) {
  // While annotations are hidden, adding one does not lay the view out again.
  setAnnotationDisplay(AnnotationHidden);
  for (auto [line, rows] : rowsAfterLine) {
    std::string blank = ' ' + std::string(rows - 1, '\n');
    SendScintilla(SCI_ANNOTATIONSETTEXT, static_cast<uintptr_t>(line - 1), blank.c_str());
  }
  setAnnotationDisplay(AnnotationStandard);
}

void CodeView::flag(int line, int column, const QString& message) {
  line = std::clamp(line, 1, lines()) - 1;
  long start = send(SCI_GETLINEINDENTPOSITION, line), end = send(SCI_GETLINEENDPOSITION, line);
  if (long at = send(SCI_POSITIONFROMLINE, line) + column - 1; column && at < end) {
    auto isBlank = [this](long position) {
      return std::isspace(static_cast<unsigned char>(send(SCI_GETCHARAT, position)));
    };
    while (at + 1 < end && isBlank(at))
      ++at;
    start = at;
    while (at < end && !isBlank(at))
      ++at;
    end = std::max(at, start + 1);
  }
  send(SCI_SETINDICATORCURRENT, flagIndicator);
  send(SCI_INDICATORFILLRANGE, start, end - start);
  int room = viewport()->width() - marginWidth(0) - 12;
  long character = SendScintilla(SCI_TEXTWIDTH, static_cast<uintptr_t>(flagStyle), "0");
  annotate(line, wrapped(message, std::max<int>(30, room / character - 2)), flagStyle);
}

void CodeView::clearFlags() {
  send(SCI_SETINDICATORCURRENT, flagIndicator);
  send(SCI_INDICATORCLEARRANGE, 0, length());
  clearAnnotations();
}

int CodeView::currentLine() const {
  return send(SCI_LINEFROMPOSITION, send(SCI_GETCURRENTPOS)) + 1;
}

bool CodeView::isOnScreen(int line) const {
  long row = send(SCI_VISIBLEFROMDOCLINE, line - 1) - firstVisibleLine();
  return row >= 0 && row < send(SCI_LINESONSCREEN);
}

void CodeView::bringToTop(int line) {
  setFirstVisibleLine(std::max<int>(0, send(SCI_VISIBLEFROMDOCLINE, line - 1) - rowsAbove));
}

void CodeView::goToLine(int line) {
  if (!isOnScreen(line))
    bringToTop(line);
  send(SCI_SETEMPTYSELECTION, send(SCI_POSITIONFROMLINE, std::min(line, lines()) - 1));
}

std::vector<std::pair<int, QRect>> CodeView::visibleLines() const {
  std::vector<std::pair<int, QRect>> shown;
  int height = textHeight(0), top = firstVisibleLine();
  for (int line = send(SCI_DOCLINEFROMVISIBLE, top); line < lines(); ++line) {
    int y = (send(SCI_VISIBLEFROMDOCLINE, line) - top) * height;
    if (y >= viewport()->height())
      break;
    shown.emplace_back(line + 1, QRect(0, y, viewport()->width(), height));
  }
  return shown;
}

void CodeView::changeEvent(QEvent* event) {
  QsciScintilla::changeEvent(event);
  if (event->type() == QEvent::StyleChange)
    applyColors();
}

void CodeView::mousePressEvent(QMouseEvent* event) {
  QsciScintilla::mousePressEvent(event);
  if (event->button() == Qt::LeftButton)
    Q_EMIT currentLineChanged(currentLine());
}

void CodeView::keyPressEvent(QKeyEvent* event) {
  int before = currentLine();
  QsciScintilla::keyPressEvent(event);
  if (currentLine() != before)
    Q_EMIT currentLineChanged(currentLine());
}

} // namespace gs::ui
