package sheet

import (
	"errors"
	"io"
	"strconv"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"
)

// What a workbook cannot hold.
var (
	ErrTooManyRows = errors.New("a workbook holds at most 1,048,575 rows, and there are more: save a .csv file instead")
	ErrLongCell    = errors.New("a workbook's cell holds at most 32,767 characters: save a .csv file instead")
)

// textFormat is Excel's number format "@", under which a cell stays text even when it is edited.
const textFormat = 49

// workbook is one that is being written.
type workbook struct {
	file   *excelize.File
	stream *excelize.StreamWriter
	rows   int
}

func (s Sheet) writeWorkbook(to io.Writer) (err error) {
	book := workbook{file: excelize.NewFile()}
	defer func() { err = errors.Join(err, book.file.Close()) }()
	if err := book.begin(s); err != nil {
		return err
	}
	text, err := book.file.NewStyle(&excelize.Style{NumFmt: textFormat})
	if err != nil {
		return err
	}
	for row, err := range s.Rows {
		if err != nil {
			return err
		}
		if err := book.add(row, text); err != nil {
			return err
		}
	}
	return book.finish(s, to)
}

// begin lays out the columns and writes the header.
func (b *workbook) begin(s Sheet) (err error) {
	if err := b.file.SetSheetName(b.file.GetSheetName(0), s.Name); err != nil {
		return err
	}
	b.stream, err = b.file.NewStreamWriter(s.Name)
	if err != nil {
		return err
	}
	for i, column := range s.Columns {
		if err := b.stream.SetColWidth(i+1, i+1, column.Width); err != nil {
			return err
		}
	}
	err = b.stream.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"})
	if err != nil {
		return err
	}
	bold, err := b.file.NewStyle(&excelize.Style{NumFmt: textFormat, Font: &excelize.Font{Bold: true}})
	if err != nil {
		return err
	}
	return b.add(s.titles(), bold)
}

func (b *workbook) add(row []string, style int) error {
	if b.rows == excelize.TotalRows {
		return ErrTooManyRows
	}
	cells := make([]any, len(row))
	for i, value := range row {
		// The library would cut it short and say nothing.
		if len(value) > excelize.TotalCellChars && len(utf16.Encode([]rune(value))) > excelize.TotalCellChars {
			return ErrLongCell
		}
		cells[i] = excelize.Cell{StyleID: style, Value: value}
	}
	b.rows++
	return b.stream.SetRow("A"+strconv.Itoa(b.rows), cells)
}

func (b *workbook) finish(s Sheet, to io.Writer) error {
	corner, err := excelize.CoordinatesToCellName(len(s.Columns), b.rows)
	if err != nil {
		return err
	}
	if err := b.file.AutoFilter(s.Name, "A1:"+corner, nil); err != nil {
		return err
	}
	if err := b.stream.Flush(); err != nil {
		return err
	}
	return b.file.Write(to)
}
