package export

import (
	"archive/tar"
	"io"
	"iter"
	"reflect"

	"namesake/store"
	"namesake/store/parallel"
)

// encoded is a line on its way to a file: text, or else a row for Parquet.
type encoded[Row any] struct {
	month string
	text  []byte
	row   *Row
}

// size is about how much memory the line holds.
func (e *encoded[Row]) size() int {
	if e.row == nil {
		return len(e.text)
	}
	row := reflect.ValueOf(e.row).Elem()
	return int(row.Type().Size()) + textBytes(row)
}

func textBytes(v reflect.Value) (size int) {
	switch v.Kind() {
	case reflect.String:
		return v.Len()
	case reflect.Slice:
		for i := range v.Len() {
			size += textBytes(v.Index(i))
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			size += textBytes(field)
		}
	}
	return size
}

// writeLines reads, encodes and writes at once. What is cut short gets no ending, so that it cannot pass for whole.
func writeLines[T, Row any](
	r Request, out io.Writer, all iter.Seq2[T, error], lineOf func(T) (line[Row], error),
) (rows int, _ error) {
	add, finish, err := destination[Row](r, out)
	if err != nil {
		return 0, err
	}
	for one, err := range parallel.Ahead(encodeAll(r, parallel.Ahead(all), lineOf)) {
		if err == nil {
			err = add(one)
		}
		if err != nil {
			return 0, err
		}
		rows++
	}
	return rows, finish()
}

func encodeAll[T, Row any](
	r Request, all iter.Seq2[T, error], lineOf func(T) (line[Row], error),
) iter.Seq2[encoded[Row], error] {
	encode := encoder[Row](r.Format)
	return store.Converted(store.Converted(all, lineOf), func(l line[Row]) (encoded[Row], error) {
		e, err := encode(l)
		if r.ByMonth {
			e.month = monthOf(l.when())
		}
		return e, err
	})
}

func destination[Row any](r Request, out io.Writer) (add func(encoded[Row]) error, finish func() error, _ error) {
	if r.ByMonth {
		m := &months[Row]{request: r, archive: tar.NewWriter(out), months: map[string]*month[Row]{}}
		return m.add, m.close, nil
	}
	f, err := newFile[Row](r.Format, out)
	return f.add, f.close, err
}
