package worker

import "time"

const secondsPerDay = 24 * 60 * 60

// Days counts from 1970 to a date, which is a midnight in UTC.
func Days(date time.Time) int32 { return int32(date.Unix() / secondsPerDay) }

// FromDays undoes Days.
func FromDays(days int32) time.Time { return time.Unix(int64(days)*secondsPerDay, 0).UTC() }

// AppendDate appends text such as 2026-11-05. It goes by way of RFC 3339, the one layout for which
// package time has fast paths.
func AppendDate(text []byte, date time.Time) []byte {
	var whole [len(time.RFC3339)]byte
	return append(text, date.UTC().AppendFormat(whole[:0], time.RFC3339)[:len(time.DateOnly)]...)
}

// ParseDate undoes AppendDate.
func ParseDate(text []byte) (date time.Time, err error) {
	var whole [len(time.RFC3339)]byte
	err = date.UnmarshalText(append(append(whole[:0], text...), "T00:00:00Z"...))
	return date, err
}

// AppendTime appends a time in UTC, in a variation of RFC 3339. Its fraction has that many digits or,
// with a step, the least multiple of it that will do. It has more if that is the only way to lose none.
func AppendTime(text []byte, t time.Time, separator byte, digits, step int, zone string) []byte {
	start := len(text)
	text = t.UTC().AppendFormat(text, time.RFC3339Nano)
	text = text[:len(text)-len("Z")]
	text[start+len(time.DateOnly)] = separator
	written := max(len(text)-start-len(time.DateTime+"."), 0)
	if step > 0 {
		digits = (written + step - 1) / step * step
	}
	if written == 0 && digits > 0 {
		text = append(text, '.')
	}
	for range digits - written {
		text = append(text, '0')
	}
	return append(text, zone...)
}

// ParseTime reads any such variation. A time with no offset is taken to be in UTC.
func ParseTime(text []byte) (t time.Time, err error) {
	var room [len(time.RFC3339Nano)]byte
	standard := append(room[:0], text...)
	if end := len(standard); end >= len(time.DateTime) {
		standard[len(time.DateOnly)] = 'T'
		if sign := standard[end-len("+00:00")]; standard[end-1] == 'z' {
			standard[end-1] = 'Z'
		} else if standard[end-1] != 'Z' && sign != '+' && sign != '-' {
			standard = append(standard, 'Z')
		}
	}
	err = t.UnmarshalText(standard)
	return t.UTC(), err
}
