package export

import (
	"archive/tar"
	"bufio"
	"context"
	"io"
	"iter"

	"namesake/app/casework/decision"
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
		result.Rows, err = writeLines(r, out, s.Entries(ctx, store.Inquiries, store.Cursor{}), func(entry store.Entry) (line[inquiryRow], error) {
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

// encoded is a line on its way to a file.
type encoded struct {
	month string
	bytes []byte
}

// writeLines reads, encodes and writes at once. What is cut short gets no ending, so that it cannot pass for whole.
func writeLines[T, Row any](r Request, out io.Writer, all iter.Seq2[T, error], lineOf func(T) (line[Row], error)) (rows int, _ error) {
	add, finish, err := destination[Row](r, out)
	if err != nil {
		return 0, err
	}
	for one, err := range parallel.Ahead(encodeAll(r, parallel.Ahead(all), lineOf)) {
		if err == nil {
			err = add(one.month, one.bytes)
		}
		if err != nil {
			return 0, err
		}
		rows++
	}
	return rows, finish()
}

func encodeAll[T, Row any](r Request, all iter.Seq2[T, error], lineOf func(T) (line[Row], error)) iter.Seq2[encoded, error] {
	return func(yield func(encoded, error) bool) {
		encode := encoder[Row](r.Format)
		for one, err := range all {
			var l line[Row]
			var e encoded
			if err == nil {
				l, err = lineOf(one)
			}
			if err == nil {
				e.bytes, err = encode(l)
			}
			if err == nil && r.ByMonth {
				e.month = monthOf(l.when())
			}
			if !yield(e, err) {
				return
			}
		}
	}
}

func destination[Row any](r Request, out io.Writer) (add func(month string, encoded []byte) error, finish func() error, _ error) {
	create := func(out io.Writer) (file, error) { return newFile[Row](r.Format, out) }
	if r.ByMonth {
		m := &months{request: r, newFile: create, archive: tar.NewWriter(out), months: map[string]*month{}}
		return m.add, m.close, nil
	}
	f, err := create(out)
	return func(_ string, encoded []byte) error { return f.add(encoded) }, f.close, err
}
