-- Printings in the frames of 2003 and later.
select card_id, uuid from printings where frame_version not in ('1993', '1997')
