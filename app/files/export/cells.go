package export

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
	"time"

	"namesake/matching/normalise"
)

// A row is a struct whose parquet tags name and type its columns, in CSV too. These are the types of its cells,
// beside text, lists of text, floats and booleans. An optional cell that is zero is null.
type (
	// date counts days since 1970.
	date int32
	// instant counts microseconds since 1970.
	instant int64
	cents   int64
)

const (
	listSeparator = "; "
	secondsPerDay = 24 * 60 * 60
)

func dateOf(d normalise.Date) *date {
	if !d.Known() {
		return nil
	}
	return new(date(d.Time().Unix() / secondsPerDay))
}

func instantOf(t time.Time) instant {
	if t.IsZero() {
		return 0
	}
	return instant(t.UnixMicro())
}

func written[T fmt.Stringer](values []T) []string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = value.String()
	}
	return texts
}

// AsText stops a spreadsheet from running a CSV cell as a formula.
func AsText(cell string) string {
	if start := strings.TrimLeft(cell, " "); start != "" && strings.ContainsAny(start[:1], "=+-@\t\r\n") {
		return "'" + cell
	}
	return cell
}

// fieldsOf lists a row's columns, with those of its embedded structs in place.
func fieldsOf[Row any]() (names []string, places [][]int) {
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Row]()) {
		if !field.Anonymous {
			name, _, _ := strings.Cut(field.Tag.Get("parquet"), ",")
			names = append(names, name)
			places = append(places, field.Index)
		}
	}
	return names, places
}

// cellText writes the cell that is pointed to for CSV.
func cellText(cell any) string {
	switch cell := cell.(type) {
	case *string:
		return AsText(*cell)
	case *[]string:
		return AsText(strings.Join(*cell, listSeparator))
	case *float64:
		return strconv.FormatFloat(*cell, 'f', -1, 64)
	case *bool:
		return strconv.FormatBool(*cell)
	case **date:
		if *cell != nil {
			return time.Unix(int64(**cell)*secondsPerDay, 0).UTC().Format(time.DateOnly)
		}
	case *instant:
		if *cell != 0 {
			return time.UnixMicro(int64(*cell)).UTC().Format("2006-01-02T15:04:05.000000Z")
		}
	case *cents:
		if *cell != 0 {
			return fmt.Sprintf("%d.%02d", *cell/100, *cell%100)
		}
	}
	return ""
}
