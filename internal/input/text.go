package input

import (
	"errors"
	"io"
	"math"
	"strings"

	"github.com/dustin/go-humanize"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode reads a text file as editors save one: UTF-8, or UTF-16 with its byte-order mark. Other bytes become U+FFFD.
func Decode(r io.Reader) io.Reader {
	return transform.NewReader(r, textunicode.BOMOverride(textunicode.UTF8.NewDecoder()))
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// errNotText is about a file that holds a NUL.
var errNotText = errors.New("this is not plain text, or is UTF-16 with no byte-order mark: save it as UTF-8")

// ReadText returns a file's text in UTF-8 with plain line ends. It reads at most a byte past the limit.
func ReadText(r io.Reader, name string, limit int) (string, error) {
	limited := &io.LimitedReader{R: r, N: int64(limit) + 1}
	var text strings.Builder
	if _, err := io.Copy(&text, Decode(limited)); err != nil {
		return "", CannotRead(name, err)
	}
	if limited.N == 0 {
		return "", Errorf("%s is larger than the limit of %s", DisplayName(name), ByteSize(float64(limit)))
	}
	if strings.ContainsRune(text.String(), 0) {
		return "", InFile(name, errNotText)
	}
	return lineEnds.Replace(text.String()), nil
}

// ByteSize writes a number of bytes, such as "16 MiB".
func ByteSize(size float64) string {
	return strings.Replace(humanize.IBytes(uint64(min(size, math.MaxInt64))), ".0 ", " ", 1)
}
