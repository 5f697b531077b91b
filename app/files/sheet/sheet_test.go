package sheet

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	st "namesake/store/storetest"
)

func repeated(times int, row ...string) Sheet {
	return Sheet{Name: "Some", Columns: []Column{{"ID", 9}, {"Name", 20}}, Rows: func(yield func([]string, error) bool) {
		for i := 0; i < times && yield(row, nil); i++ {
			continue
		}
	}}
}

func TestEveryValueStaysText(t *testing.T) {
	var book, lines bytes.Buffer
	some := repeated(1, "007", "=1+1")
	st.Equal(t, "errors", errors.Join(some.Write(&book, Workbook), some.Write(&lines, CSV)), nil)
	st.Equal(t, "the CSV", lines.String(), "\ufeffID,Name\n007,'=1+1\n")
	file := st.Must(excelize.OpenReader(&book))(t)
	st.Equal(t, "the rows", st.Must(file.GetRows("Some"))(t), [][]string{{"ID", "Name"}, {"007", "=1+1"}})
	st.Equal(t, "the formula", st.Must(file.GetCellFormula("Some", "B2"))(t), "")
	st.Equal(t, "frozen", st.Must(file.GetPanes("Some"))(t).Freeze, true)
}

func TestWhatAWorkbookCannotHoldIsRefused(t *testing.T) {
	for want, some := range map[error]Sheet{
		ErrTooManyRows: repeated(excelize.TotalRows),
		ErrLongCell:    repeated(1, strings.Repeat("x", excelize.TotalCellChars+1)),
	} {
		if err := some.Write(io.Discard, Workbook); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}
