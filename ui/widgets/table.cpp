#include "widgets/table.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace gs::ui {
namespace {

constexpr int rowPixels = 25, padding = 8, symbolPixels = 16, symbolGap = 3, detailGap = 7;
constexpr int widestColumn = 300, widestProse = 440, narrowestWrapped = 150;
/// Widths are taken from this many rows, spread over the table.
constexpr int measuredRows = 48;

int naturalWidth(const Entry& entry, const QFontMetrics& metrics) {
  return 2 * padding + 2 + metrics.horizontalAdvance(entry.text) +
         (entry.badge.symbol ? symbolPixels + symbolGap : 0) +
         (entry.detail.isEmpty() ? 0 : detailGap + metrics.horizontalAdvance(entry.detail));
}

/// Lets long names break after their underscores.
QString breakable(QString text) {
  return text.replace('_', "_\u200b");
}

class EntryDelegate : public QStyledItemDelegate {
public:
  explicit EntryDelegate(Table* view) : QStyledItemDelegate(view), view(view) {}

  QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    int width = view->columnWidth(index.column());
    QRect lines = option.fontMetrics.boundingRect(0, 0, width - 2 * padding, 0, Qt::TextWordWrap,
                                                  breakable(index.data().toString()));
    return {width, lines.height() + rowPixels - option.fontMetrics.height()};
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    Entry entry = view->table().entry(index.row(), index.column());
    QRect cell = option.rect;
    bool inCurrentRow = view->currentIndex().row() == index.row() && view->selectionModel() &&
                        view->selectionModel()->hasSelection();
    if (option.state & QStyle::State_Selected)
      painter->fillRect(cell, color(Tone::Selection));
    else if (inCurrentRow)
      painter->fillRect(cell, tint(Tone::Selection, 0.4));
    painter->fillRect(cell.left(), cell.bottom(), cell.width(), 1, tint(Tone::Border, 0.5));
    if (option.state & QStyle::State_HasFocus)
      painter->fillRect(cell.left(), cell.top(), 2, cell.height(), color(Tone::Accent));

    cell.adjust(padding, (rowPixels - option.fontMetrics.height()) / 2, -padding, 0);
    if (entry.badge.symbol) {
      entry.badge.icon().paint(painter,
                               {cell.left() - 2, option.rect.top() + (rowPixels - symbolPixels) / 2,
                                symbolPixels, symbolPixels});
      cell.adjust(symbolPixels + symbolGap - 2, 0, 0, 0);
    }
    auto write = [&](const QString& text, Tone tone) {
      painter->setPen(color(tone));
      if (view->wordWrap() && entry.detail.isEmpty())
        painter->drawText(cell, Qt::TextWordWrap, breakable(text));
      else
        painter->drawText(cell, Qt::TextSingleLine,
                          option.fontMetrics.elidedText(text, Qt::ElideRight, cell.width()));
      cell.adjust(option.fontMetrics.horizontalAdvance(text) + detailGap, 0, 0, 0);
    };
    painter->setFont(option.font);
    write(entry.text, entry.badge.tone);
    if (!entry.detail.isEmpty())
      write(entry.detail, Tone::Text);
  }

private:
  Table* view;
};

} // namespace

Table::Table(const QString& name, TableModel* model) : entries(model) {
  model->setParent(this);
  setAccessibleName(name);
  setModel(model);
  setItemDelegate(new EntryDelegate(this));
  setFont(textFont(12));
  setShowGrid(false);
  setWordWrap(false);
  setTabKeyNavigation(false);
  setSelectionMode(SingleSelection);
  setSelectionBehavior(SelectRows);
  setHorizontalScrollMode(ScrollPerPixel);
  verticalHeader()->hide();
  verticalHeader()->setDefaultSectionSize(rowPixels);
  horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
  horizontalHeader()->setHighlightSections(false);
  horizontalHeader()->setMinimumSectionSize(20);
  connect(model, &TableModel::modelReset, this, &Table::measureColumns);
  connect(this, &Table::doubleClicked, this,
          [this](const QModelIndex& index) { Q_EMIT rowChosen(index.row()); });
  // The rest of the current row is tinted too.
  connect(selectionModel(), &QItemSelectionModel::currentRowChanged, viewport(),
          qOverload<>(&QWidget::update));
}

void Table::setWrapping(bool on) {
  setWordWrap(on);
  setVerticalScrollMode(on ? ScrollPerPixel : ScrollPerItem);
}

void Table::measureColumns() {
  int rows = entries->rowCount(), step = rows / measuredRows + 1;
  naturalWidths.clear();
  for (int column = 0; column < entries->columnCount(); ++column) {
    QString header = entries->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString();
    int width = naturalWidth({header}, fontMetrics()) + padding; // and its sort mark
    for (int row = rows - 1; row >= 0; row -= step)
      width = std::max(width, naturalWidth(entries->entry(row, column), fontMetrics()));
    // A last column of long text is elided, rather than scrolled to.
    bool isProse = column + 1 == entries->columnCount() && firstStretched < 0 && !wordWrap();
    naturalWidths.push_back(isProse
                                ? std::min(width, narrowestWrapped)
                                : std::min(width, column + 1 == entries->columnCount() && wordWrap()
                                                      ? widestProse
                                                      : widestColumn));
  }
  fitColumns();
}

void Table::fitColumns() {
  int count = naturalWidths.size(), first = firstStretched < 0 ? count - 1 : firstStretched;
  int spare = viewport()->width();
  for (int column = 0; column < count; ++column)
    spare -= isColumnHidden(column) ? 0 : naturalWidths[column];
  for (int column = 0; column < count; ++column) {
    int width = naturalWidths[column];
    if (column >= first) {
      int least = wordWrap() ? std::min(width, narrowestWrapped) : width;
      width = std::max(least, width + spare / (count - column));
      spare -= width - naturalWidths[column];
    }
    setColumnWidth(column, width);
  }
  if (wordWrap())
    resizeRowsToContents();
}

void Table::resizeEvent(QResizeEvent* event) {
  QTableView::resizeEvent(event);
  if (event->size().width() != event->oldSize().width())
    fitColumns();
}

void Table::keyPressEvent(QKeyEvent* event) {
  int current = currentIndex().row();
  if (current >= 0 && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
    Q_EMIT rowChosen(current);
  } else if (current >= 0 && event->matches(QKeySequence::Copy)) {
    QStringList cells;
    for (int column = 0; column < entries->columnCount(); ++column)
      cells << entries->index(current, column).data(Qt::AccessibleTextRole).toString();
    QGuiApplication::clipboard()->setText(cells.join('\t'));
  } else {
    QTableView::keyPressEvent(event);
  }
}

} // namespace gs::ui
