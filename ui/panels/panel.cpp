#include "panels/panel.h"

#include "style/strings.h"

namespace gs::ui {

Panel::Panel(const Context& context, const QString& title)
    : document(context.document), results(context.results), runs(context.runs) {
  setWindowTitle(title);
  message->setAlignment(Qt::AlignCenter);
  message->setContentsMargins(30, 4, 30, 4);
  message->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
  pages->addWidget(message);
  connect(&results, &Results::changed, this, &Panel::refreshIfVisible);
}

CommandLine Panel::command() const {
  return commandFor("analyze", document, {document.selectedColumn()}, std::nullopt);
}

CommandLine Panel::commandOnCell(const QString& verb, const QStringList& more) const {
  int op = results.op() < 0 ? document.view().op : results.op();
  return commandFor(verb, document, {document.selectedColumn()}, op, more);
}

void Panel::refreshIfVisible() {
  if (isVisible())
    refresh();
}

void Panel::showEvent(QShowEvent*) {
  refresh();
}

void Panel::setBody(QLayout* layout) {
  pages->addWidget(framed("", layout));
}

void Panel::showBody() {
  pages->setCurrentIndex(1);
}

void Panel::showMessage(const QString& text, Tone tone) {
  message->setText(text);
  setFlag(message, "failure", tone == Tone::Bad);
  pages->setCurrentIndex(0);
}

bool Panel::requireOp() {
  if (results.op() >= 0)
    return true;
  const Answer<Verdicts>& verdicts = results.verdicts();
  if (!verdicts.value && !verdicts.error)
    showMessage("Reading the source…");
  else if (!results.isAnalyzing())
    showMessage(verdicts.error ? "The source has an error." : "There is no op to show.");
  return false;
}

void CellPanel::refresh() {
  if (!requireOp())
    return;
  const auto& [newest, error] = results.insight();
  if (error)
    return showMessage(sentence(error->what()), Tone::Bad);
  if (!newest)
    return;
  if (needsPlan() && !newest->cell.plan)
    return showMessage("There is no kernel. " + sentence(newest->cell.refusal), Tone::Bad);
  if (needsPlan() && newest->op().tile)
    return showMessage("The source gives this op's tile but not its size, so there is no kernel.");
  showBody();
  if (std::exchange(insight, newest) != newest)
    present();
}

void CellPanel::apply(const std::vector<std::string>& assignments) {
  document.set(assignments, Document::Scope::OneColumn);
}

} // namespace gs::ui
