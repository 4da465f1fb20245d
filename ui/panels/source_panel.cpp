#include "panels/source_panel.h"

#include "style/strings.h"

namespace gs::ui {
namespace {

constexpr int symbolPixels = 13, gutterInset = 5;
constexpr size_t mostSymbols = 4, mostFlags = 200;

/// The first of the columns whose verdicts fit in the margin, which include the selected one.
int firstInMargin(const Columns& columns, int selected) {
  return std::max<int>(0, indexOf(columns, selected) + 1 - mostSymbols);
}

} // namespace

SourcePanel::SourcePanel(const Context& context) : Panel(context, "Source") {
  using enum WorkloadForm::Kind;
  QToolButton* gemm = toolButton("add", "GEMM", "Start a new source from a form (Ctrl+N)");
  QToolButton* conv = toolButton("add", "Conv", "Start a new convolution from a form");
  connect(gemm, &QToolButton::clicked, this, [this] { Q_EMIT formWanted(Gemm); });
  connect(conv, &QToolButton::clicked, this, [this] { Q_EMIT formWanted(Convolution); });
  QHBoxLayout* text = row({gutter, editor}, 0);
  QVBoxLayout* body = stack({bar({label("Source", "title"), name, gemm, conv}), text, new FindBar});
  body->setStretchFactor(text, 1);
  setBody(body);
  showBody();
  setFocusProxy(editor);

  gutter->paintLine = std::bind_front(&SourcePanel::paintMargin, this);
  gutter->tipOf = std::bind_front(&SourcePanel::marginTip, this);
  gutter->clicked = [this](int line, int x) {
    if (opAt(line) < 0)
      return;
    const Columns& columns = verdicts->columns;
    size_t index = firstInMargin(columns, document.view().column) +
                   std::max(0, x - gutterInset) / symbolPixels;
    document.select(opAt(line), columns[std::min(index, columns.size() - 1)].id);
  };
  connect(editor, &CodeView::textChanged, this, [this] { document.setText(editor->code()); });
  connect(editor, &CodeView::currentLineChanged, this, [this](int line) {
    if (!results.isAnalyzing() && opAt(line) >= 0)
      document.select(opAt(line), document.view().column);
  });
  connect(&document, &Document::loaded, this, &SourcePanel::loadText);
  connect(&document, &Document::saved, this, &SourcePanel::refresh);
}

void SourcePanel::openForm(WorkloadForm::Kind kind) {
  WorkloadForm*& form = forms[static_cast<size_t>(kind)];
  if (!form) {
    form = new WorkloadForm(kind);
    static_cast<QVBoxLayout*>(editor->parentWidget()->layout())->insertWidget(1, form);
    form->changed = [this, form] { useForm(form); };
  }
  useForm(form);
  form->show();
  form->setFocus();
}

void SourcePanel::useForm(WorkloadForm* form) {
  std::optional<Source> source = form->source();
  if (!source)
    return;
  writingForm = form;
  document.load({.source = *source, .columns = document.columns(), .view = document.view()},
                form->options());
  writingForm = nullptr;
}

void SourcePanel::loadText() {
  const Workspace& workspace = document.workspace();
  int top = shownName == workspace.source.name ? editor->firstVisibleLine() : 0;
  shownName = workspace.source.name;
  bool streamed = !workspace.streamedFrom.isEmpty();
  editor->setReadOnly(streamed);
  editor->setCode(streamed ? "// This file is too large to edit here.\n// It is read from disk.\n"
                           : std::string_view(workspace.source.text),
                  mlirSyntax);
  editor->setFirstVisibleLine(top);
  shadedOp = -1;
  for (WorkloadForm* form : forms)
    if (form && form != writingForm)
      form->hide();
}

void SourcePanel::goToLine(int line) {
  editor->goToLine(line);
  editor->setFocus();
}

void SourcePanel::refresh() {
  name->setText(qs(document.workspace().source.name) + (document.isModified() ? " (edited)" : ""));
  gutter->setFixedWidth(gutterInset +
                        symbolPixels * std::min(mostSymbols, document.columns().size()));
  // A form would overwrite what has been typed.
  for (WorkloadForm* form : forms)
    if (form && document.isSourceEdited())
      form->hide();
  if (results.isAnalyzing())
    return;
  if (verdicts != results.verdicts().value || results.verdicts().error)
    showRemarks();

  int op = results.op();
  std::vector<int> selected;
  if (op >= 0 && !editor->isReadOnly())
    selected = {verdicts->program().ops[op].place.line};
  editor->shade(CodeView::Shade::Selected, selected);
  if (!selected.empty() && std::exchange(shadedOp, op) != op && !editor->isOnScreen(selected[0]) &&
      !(document.isSourceEdited() && editor->hasFocus()))
    editor->bringToTop(selected[0]);
  gutter->update();
}

void SourcePanel::showRemarks() {
  verdicts = results.verdicts().value;
  opOnLine.clear();
  remarkOnLine.clear();
  editor->clearFlags();
  if (editor->isReadOnly())
    return;
  if (const std::optional<Error>& error = results.verdicts().error; error && error->place.line)
    editor->flag(error->place.line, error->place.column, qs(error->what()).left(600));
  if (!verdicts)
    return;
  const Program& program = verdicts->program();
  for (int op = 0; op < std::ssize(program.ops); ++op)
    opOnLine.emplace_hint(opOnLine.end(), program.ops[op].place.line, op);
  size_t flags = 0;
  for (const std::vector<Remark>* remarks : {&program.skipped, &program.notes})
    for (const Remark& remark : *remarks) {
      remarkOnLine.emplace(remark.place.line, &remark);
      if (remark.damaged && flags++ < mostFlags)
        editor->flag(remark.place.line, remark.place.column, qs(remark.text));
    }
}

int SourcePanel::opAt(int line) const {
  auto found = opOnLine.find(line);
  return found == opOnLine.end() ? -1 : found->second;
}

void SourcePanel::paintMargin(QPainter& painter, int line, QRect row) const {
  QRect symbol(gutterInset, row.center().y() - symbolPixels / 2, symbolPixels, symbolPixels);

  if (int op = opAt(line); op >= 0) {
    const Columns& columns = verdicts->columns;
    for (size_t i = firstInMargin(columns, document.view().column); i < columns.size(); ++i) {
      badgeOf(verdictOf(verdicts->analysis, op, i)).icon().paint(&painter, symbol);
      symbol.translate(symbolPixels, 0);
    }
  } else if (remarkOnLine.contains(line)) {
    (remarkOnLine.at(line)->damaged ? failureBadge : noteBadge).icon().paint(&painter, symbol);
  }
}

QString SourcePanel::marginTip(int line) const {
  QStringList lines;
  if (int op = opAt(line); op >= 0)
    for (size_t i = 0; i < verdicts->columns.size(); ++i) {
      Entry entry = entryOf(verdicts->analysis, op, i);
      lines << qformat("{}: {}  {}", verdicts->columns[i].label(), entry.text, entry.detail);
    }
  if (remarkOnLine.contains(line))
    lines << sentence(remarkOnLine.at(line)->text);
  return lines.join('\n');
}

} // namespace gs::ui
