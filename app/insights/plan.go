package insights

import (
	"slices"
	"strings"
	"time"
)

var columnOf = map[Dimension]int{
	Bank: bankColumn, Branch: branchColumn, Officer: officerColumn, Verdict: verdictColumn, Risk: riskColumn,
	Flag: flagsColumn, State: stateColumn, Kind: kindColumn,
	Period: atColumn, Hour: atColumn, Day: atColumn, Week: atColumn, Month: atColumn,
	Source: sourceColumn, Status: statusColumn, ClosureReason: reasonColumn, AmountOwed: owedColumn,
	Alert: alertColumn, Field: filledColumn,
}

var columnOfStage = map[Stage]int{Search: searchColumn, Rank: rankColumn, Total: totalColumn}

// axis sorts the values of a dimension's column into classes, each of which belongs to some of its keys.
// A class has one key, unless the dimension is a set.
type axis struct {
	column int
	// classOf is by a value's number, and members by class.
	classOf  []int32
	members  [][]int32
	keys     []string
	overlaps bool
}

// noAxis stands in where a question has fewer than two dimensions.
var noAxis = &axis{members: [][]int32{{0}}}

func (t *columns) axis(d Dimension, zone Zone) *axis {
	values := t.dictionaries[columnOf[d]].values
	x := &axis{column: columnOf[d], overlaps: d.IsSet(), classOf: make([]int32, len(values))}
	classes, places := map[value]int32{}, map[string]int32{}
	var last value
	for number, v := range values {
		v = d.coarsen(v, zone)
		if number > 0 && v == last {
			x.classOf[number] = x.classOf[number-1]
			continue
		}
		class, known := classes[v]
		if !known {
			class = int32(len(x.members))
			classes[v] = class
			x.members = append(x.members, x.place(d.keysOf(v), places))
		}
		x.classOf[number], last = class, v
	}
	if d == Field {
		// A field that nobody fills has a key too.
		x.place(fields, places)
	}
	return x
}

func (x *axis) place(keys []string, places map[string]int32) []int32 {
	members := make([]int32, len(keys))
	for i, key := range keys {
		place, known := places[key]
		if !known {
			place = int32(len(x.keys))
			places[key] = place
			x.keys = append(x.keys, key)
		}
		members[i] = place
	}
	return members
}

// coarsen makes equal the values that the dimension does not tell apart.
func (d Dimension) coarsen(v value, zone Zone) value {
	switch {
	case d.IsTime():
		return value{Number: int64(zone.wall(v.Number).start(d))}
	case d == AmountOwed:
		return value{Text: owedBand(v.Number)}
	}
	return v
}

func (d Dimension) keysOf(coarse value) []string {
	switch {
	case d.IsTime():
		return []string{wall(coarse.Number).key(d)}
	case d == Field:
		return filledFields(coarse.Number)
	case d == Flag && coarse.Text == "":
		return nil
	case d == Flag:
		return strings.Split(coarse.Text, ",")
	}
	return []string{coarse.Text}
}

// A row's cell is the sum of what each column's value adds to it. A value that is filtered out adds so little
// that the sum is negative, so grouping and filtering are one loop with no branch.
const filteredOut = -1 << 56

// addends hold what each value of a column adds, by its number. They are nil for a column that plays no part.
type addends [][]int64

func (t *columns) addendsOf(all addends, column int) []int64 {
	if all[column] == nil {
		all[column] = make([]int64, len(t.dictionaries[column].values))
	}
	return all[column]
}

// filter leaves out the rows that fail any of some filters.
func (t *columns) filter(all addends, filters []Filter, zone Zone) {
	for _, f := range filters {
		x := t.axis(f.Dimension, zone)
		wanted := map[string]bool{}
		for _, key := range f.Values {
			wanted[key] = true
		}
		adds := t.addendsOf(all, x.column)
		for number, class := range x.classOf {
			members := x.members[class]
			isWanted := func(key int32) bool { return wanted[x.keys[key]] }
			has := len(members) == 0 && wanted[""] || slices.ContainsFunc(members, isWanted)
			if has == f.Not {
				adds[number] = filteredOut
			}
		}
	}
}

// current leaves out inquiries beyond the question's days, and records that no longer count.
func (t *columns) current(all addends, q *Question, now time.Time) {
	column, keeps := expiresColumn, func(expires int64) bool { return expires > now.Unix() }
	if q.Over == Inquiries {
		if q.Days == 0 && q.From+q.To == "" {
			return
		}
		within := q.Keeps(now)
		column, keeps = atColumn, func(at int64) bool { return within(time.Unix(at, 0)) }
	}
	adds := t.addendsOf(all, column)
	for number, v := range t.dictionaries[column].values {
		if !keeps(v.Number) {
			adds[number] = filteredOut
		}
	}
}

// plan is how to find the cell of each row: its class on the first axis, then on the second.
type plan struct {
	*columns
	axes    [2]*axis
	addends addends
}

func (t *columns) plan(q *Question, groupBy []Dimension, filters []Filter, now time.Time) *plan {
	p := &plan{columns: t, axes: [2]*axis{noAxis, noAxis}, addends: make(addends, len(t.dictionaries))}
	t.current(p.addends, q, now)
	t.filter(p.addends, filters, q.Zone)
	step := int64(1)
	for i, d := range slices.Backward(groupBy) {
		x := t.axis(d, q.Zone)
		adds := t.addendsOf(p.addends, x.column)
		for number, class := range x.classOf {
			adds[number] += int64(class) * step
		}
		p.axes[i] = x
		step = int64(len(x.members))
	}
	return p
}
