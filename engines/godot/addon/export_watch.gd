@tool
extends RefCounted
## Tells when a spume.json has been written again.

const POLL_MILLISECONDS := 500
## A file's time is in whole seconds, so one that is newer than this may have changed unseen.
const UNSURE_SECONDS := 2.0
## After a failure the export is read again this often, since its other files may have come since.
const RETRY_MILLISECONDS := 3000

## The MD5 of the file when it was last read.
var digest := ""
## Whether that reading failed.
var has_failed := false

var _path: String
var _modified := 0
var _is_unsure := false
var _polled_at := 0
var _read_at := 0


func _init(path: String) -> void:
	_path = path
	_look()


## Whether it is time to read the export again.
func poll() -> bool:
	var now := Time.get_ticks_msec()
	if now - _polled_at < POLL_MILLISECONDS:
		return false
	var before := digest
	_look()
	if digest == before and not (has_failed and now - _read_at > RETRY_MILLISECONDS):
		return false
	_read_at = now
	return true


func _look() -> void:
	_polled_at = Time.get_ticks_msec()
	if not FileAccess.file_exists(_path):
		return
	var modified := FileAccess.get_modified_time(_path)
	if modified != _modified or _is_unsure or digest.is_empty():
		_modified = modified
		_is_unsure = absf(Time.get_unix_time_from_system() - modified) < UNSURE_SECONDS
		digest = FileAccess.get_md5(_path)
