package export

import (
	"archive/tar"
	"bufio"
	"context"
	"fmt"
	"io"
	"iter"
	"reflect"

	"namesake/app/casework/decision"
	"namesake/app/logs/audit"
	"namesake/app/logs/inquiry"
	"namesake/app/people/links"
	"namesake/matching/mask"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/parallel"
)

// Write streams an export of the finder's store, for a request that has been checked.
func Write(ctx context.Context, finder *links.Finder, r Request, to io.Writer) (result Result, err error) {
	s, out, masked := finder.Store, bufio.NewWriterSize(to, 1<<16), !r.Reveal
	switch r.What {
	case Records:
		result.Rows, err = writeLines(r, out, s.All(ctx), func(one *record.Record) (line[recordRow], error) {
			if masked {
				one = mask.ForExport(one)
			}
			return recordLine{masked, one}, nil
		})
	case Inquiries:
		result.Rows, err = writeLines(r, out, s.Entries(ctx, store.Inquiries, store.Cursor{}), func(entry store.LogEntry) (line[inquiryRow], error) {
			in, err := inquiry.Of(&entry)
			if masked {
				in = mask.ForExport(in)
			}
			return inquiryLine{in, masked}, err
		})
	case Decisions:
		result.Rows, err = writeLines(r, out, decision.All(ctx, s), func(d decision.Decision) (line[decisionRow], error) {
			if masked {
				d = mask.ForExport(d)
			}
			return decisionLine{d, masked}, nil
		})
	case Graph:
		result.Rows, err = writeGraph(ctx, finder, r.Reveal, out)
	}
	if err != nil {
		return Result{}, err
	}
	return result, out.Flush()
}

// WriteAudited is Write, once the request has been found sound and is in the audit trail.
func WriteAudited(ctx context.Context, finder *links.Finder, r Request, to io.Writer) (Result, error) {
	if err := r.Check(); err != nil {
		return Result{}, err
	}
	detail := fmt.Sprintf("All %s as %s", r.What, r.Format)
	if r.What == Graph {
		detail = "All people and their links"
	}
	if r.Reveal {
		if err := audit.Record(ctx, finder.Store, audit.Reveal, "Every tax ID in an export of "+string(r.What)); err != nil {
			return Result{}, err
		}
		detail += ", with whole tax IDs"
	}
	if err := audit.Record(ctx, finder.Store, audit.Export, detail); err != nil {
		return Result{}, err
	}
	return Write(ctx, finder, r, to)
}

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
		for i := range v.NumField() {
			size += textBytes(v.Field(i))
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
