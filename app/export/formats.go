package export

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"strings"
	"time"

	"github.com/parquet-go/parquet-go"

	"namesake/app/pack"
)

// line is one thing to export: whole in JSON Lines, and as a flat row in CSV and Parquet.
type line[Row any] interface {
	row() Row
	// when chooses its month, and is zero where that is unknown.
	when() time.Time
}

// file takes encoded lines.
type file interface {
	add(encoded []byte) error
	close() error
}

// encoder returns a function that encodes lines for a format's file, for use on one goroutine.
func encoder[Row any](format Format) func(line[Row]) ([]byte, error) {
	var buffer bytes.Buffer
	switch format {
	case JSONLines:
		lines := json.NewEncoder(&buffer)
		lines.SetEscapeHTML(false)
		return func(l line[Row]) ([]byte, error) {
			buffer.Reset()
			err := lines.Encode(l)
			return bytes.Clone(buffer.Bytes()), err
		}
	case CSV:
		cells, places := fieldsOf[Row]()
		rows := csv.NewWriter(&buffer)
		return func(l line[Row]) ([]byte, error) {
			row := reflect.ValueOf(new(l.row())).Elem()
			for i, place := range places {
				cells[i] = cellText(row.FieldByIndex(place).Addr().Interface())
			}
			buffer.Reset()
			err := rows.WriteAll([][]string{cells})
			return bytes.Clone(buffer.Bytes()), err
		}
	}
	return func(l line[Row]) ([]byte, error) { return pack.Encode(new(l.row())), nil }
}

func newFile[Row any](format Format, out io.Writer) (file, error) {
	const rowsPerGroup = 1 << 17
	switch format {
	case Parquet:
		return &parquetFile[Row]{
			out: parquet.NewGenericWriter[Row](out, parquet.Compression(&parquet.Snappy), parquet.MaxRowsPerRowGroup(rowsPerGroup)),
		}, nil
	case CSV:
		names, _ := fieldsOf[Row]()
		return textFile{out}, textFile{out}.add([]byte(strings.Join(names, ",") + "\n"))
	}
	return textFile{out}, nil
}

type textFile struct{ out io.Writer }

func (f textFile) add(encoded []byte) error {
	_, err := f.out.Write(encoded)
	return err
}

func (textFile) close() error { return nil }

type parquetFile[Row any] struct {
	out  *parquet.GenericWriter[Row]
	rows []Row
}

func (f *parquetFile[Row]) add(encoded []byte) error {
	const rowsPerWrite = 512
	f.rows = append(f.rows, *new(Row))
	if err := pack.Decode(encoded, &f.rows[len(f.rows)-1]); err != nil || len(f.rows) < rowsPerWrite {
		return err
	}
	return f.flush()
}

func (f *parquetFile[Row]) flush() error {
	_, err := f.out.Write(f.rows)
	f.rows = f.rows[:0]
	return err
}

func (f *parquetFile[Row]) close() error { return errors.Join(f.flush(), f.out.Close()) }
