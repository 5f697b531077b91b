package demo

import "fmt"

// Every SSN that can be issued is numbered, and they are dealt out in runs, of which a person takes
// the first and a sibling may take another. No run is dealt twice, so no district need know another's.
const (
	ssnGroups, ssnSerials = 99, 9999
	ssnRunLength          = 3
	ssnRuns               = 898 * ssnGroups * ssnSerials / ssnRunLength
	ssnRunsPerDistrict    = 2 * districtRecords
	// ssnStride has no factor in common with ssnRuns, so stepping by it visits every run once.
	ssnStride = 183_119_903
)

func (d *district) newSSN() string {
	d.ssnsDealt++
	return d.ssnInRun(0)
}

// ssnAfterLast returns a number issued just after the one that newSSN last returned.
func (d *district) ssnAfterLast() string { return d.ssnInRun(pick[uint64](d.dice, 1, 1, 1, 2)) }

func (d *district) ssnInRun(offset uint64) string {
	run := (d.seed%ssnRuns*7919 + uint64(d.number)*ssnRunsPerDistrict + d.ssnsDealt) % ssnRuns * ssnStride % ssnRuns
	n := run*ssnRunLength + offset
	area := n/(ssnGroups*ssnSerials) + 1
	if area >= 666 {
		area++
	}
	return fmt.Sprintf("%03d%02d%04d", area, n/ssnSerials%ssnGroups+1, n%ssnSerials+1)
}

func (d *district) newITIN() string {
	return fmt.Sprintf("9%s%d%s", d.digits(2), d.between(70, 88), d.digits(4))
}
