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
	out *parquet.GenericWriter[Row]
	row [1]Row
}

// add writes a row at a time. Given several, parquet-go v0.32.1 now and then writes a null as a zero.
func (f *parquetFile[Row]) add(encoded []byte) error {
	clear(f.row[:])
	if err := pack.Decode(encoded, &f.row[0]); err != nil {
		return err
	}
	_, err := f.out.Write(f.row[:])
	return err
}

func (f *parquetFile[Row]) close() error { return f.out.Close() }
