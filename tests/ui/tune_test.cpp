#include "window.h"

#include <QHeaderView>

namespace gs::ui {
namespace {

using testing::Contains;
using testing::IsEmpty;

constexpr int tileColumn = 2, registersColumn = 6;

TEST_F(Window, TuningListsCandidatesThatSortAndThatAClickAdopts) {
  open(gemm("512x384x256"), "mi300x,rx9070", "Tune");
  choose("Candidates", "Best 8");
  press("F7");
  EXPECT_THAT(visibleText(), Mentions("not measured"));
  auto* table = find<Table>("Candidates");
  auto text = [&](int row, int column) { return table->table().entry(row, column).text; };
  ASSERT_EQ(table->model()->rowCount(), 8);

  table->sortByColumn(registersColumn, Qt::DescendingOrder);
  for (int row = 1; row < 8; ++row)
    EXPECT_GE(text(row - 1, registersColumn).toInt(), text(row, registersColumn).toInt());
  EXPECT_GT(text(0, registersColumn).toInt(), text(7, registersColumn).toInt());

  QString tile = text(7, tileColumn);
  clickCell(table, 7, tileColumn);
  EXPECT_THAT(settings(0), Contains("workgroup=" + tile.toStdString()));
  EXPECT_THAT(settings(1), IsEmpty());
  EXPECT_STREQ(table->table().entry(7, 0).badge.symbol, "check");

  // The adopted config does not narrow the next search to itself.
  press("F7");
  EXPECT_EQ(table->model()->rowCount(), 8);

  press("Ctrl+Z");
  EXPECT_THAT(settings(0), IsEmpty());
  table->sortByColumn(0, Qt::AscendingOrder);
  auto* figure = find<CandidatesFigure>();
  QTest::mouseClick(figure, Qt::LeftButton, {}, figure->positionOf(0).toPoint());
  settle();
  EXPECT_THAT(settings(0), Contains("workgroup=" + text(0, tileColumn).toStdString()));
}

TEST_F(Window, TuningOnAMisspeltDeviceSaysSo) {
  open(gemm(), "mi300x", "Tune");
  find<QComboBox>("GPU to measure on")->setCurrentText("hop:0");
  press("F7");
  EXPECT_THAT(visibleText(), Mentions("hop:0"));
  EXPECT_THROW(find<Table>("Candidates"), std::runtime_error);
}

} // namespace
} // namespace gs::ui
