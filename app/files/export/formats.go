package export

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"io"
	"reflect"
	"strings"
	"time"

	"github.com/parquet-go/parquet-go"
)

// line is one thing to export: whole in JSON Lines, and as a flat row in CSV and Parquet.
type line[Row any] interface {
	row() Row
	// when chooses its month, and is zero where that is unknown.
	when() time.Time
}

// file takes encoded lines.
type file[Row any] interface {
	add(line encoded[Row]) error
	close() error
}

// encoder returns a function that encodes lines for a format's file, for use on one goroutine.
func encoder[Row any](format Format) func(line[Row]) (encoded[Row], error) {
	var buffer bytes.Buffer
	switch format {
	case JSONLines:
		lines := json.NewEncoder(&buffer)
		lines.SetEscapeHTML(false)
		return func(l line[Row]) (encoded[Row], error) {
			buffer.Reset()
			err := lines.Encode(l)
			return encoded[Row]{text: bytes.Clone(buffer.Bytes())}, err
		}
	case CSV:
		cells, places := fieldsOf[Row]()
		rows := csv.NewWriter(&buffer)
		return func(l line[Row]) (encoded[Row], error) {
			row := reflect.ValueOf(new(l.row())).Elem()
			for i, place := range places {
				cells[i] = cellText(row.FieldByIndex(place).Addr().Interface())
			}
			buffer.Reset()
			err := rows.WriteAll([][]string{cells})
			return encoded[Row]{text: bytes.Clone(buffer.Bytes())}, err
		}
	}
	return func(l line[Row]) (encoded[Row], error) { return encoded[Row]{row: new(l.row())}, nil }
}

func newFile[Row any](format Format, out io.Writer) (file[Row], error) {
	const rowsPerGroup = 1 << 17
	switch format {
	case Parquet:
		snappy, groups := parquet.Compression(&parquet.Snappy), parquet.MaxRowsPerRowGroup(rowsPerGroup)
		return &parquetFile[Row]{out: parquet.NewGenericWriter[Row](out, snappy, groups)}, nil
	case CSV:
		names, _ := fieldsOf[Row]()
		_, err := io.WriteString(out, strings.Join(names, ",")+"\n")
		return textFile[Row]{out}, err
	}
	return textFile[Row]{out}, nil
}

type textFile[Row any] struct{ out io.Writer }

func (f textFile[Row]) add(line encoded[Row]) error {
	_, err := f.out.Write(line.text)
	return err
}

func (textFile[Row]) close() error { return nil }

type parquetFile[Row any] struct {
	out *parquet.GenericWriter[Row]
	row [1]Row
}

// add writes a row at a time. Given several, parquet-go v0.32.1 now and then writes a null as a zero.
func (f *parquetFile[Row]) add(line encoded[Row]) error {
	f.row[0] = *line.row
	_, err := f.out.Write(f.row[:])
	return err
}

func (f *parquetFile[Row]) close() error { return f.out.Close() }
