-- Printings in the frames of 1993 and 1997.
select card_id, uuid from printings where frame_version in ('1993', '1997')
