-- The columns of Pinry's tables that matter here. Each password is "correct horse".
CREATE TABLE auth_user (id integer PRIMARY KEY, password, username, email, is_active);
CREATE TABLE django_images_image (id integer PRIMARY KEY, image);
CREATE TABLE core_pin (id integer PRIMARY KEY, url, referer, description, published, image_id, submitter_id, private);
CREATE TABLE core_board (id integer PRIMARY KEY, name, published, submitter_id, private);
CREATE TABLE core_board_pins (id integer PRIMARY KEY, board_id, pin_id);
CREATE TABLE taggit_tag (id integer PRIMARY KEY, name);
CREATE TABLE taggit_taggeditem (id integer PRIMARY KEY, object_id, tag_id);

INSERT INTO auth_user VALUES (1, '', 'ada', 'ada@example.com', 1), (2, '', 'bo.b', '', 1), (3, '', 'cy', '', 0);
UPDATE auth_user SET password = 'pbkdf2_sha256$1000$pepper$gQV4o8bSAk9lLV90oJ74VRcTZ9w9mWIZJC4kEwODp3Y=';
INSERT INTO django_images_image VALUES (1, 'a/1.png'), (2, 'a/2.png'), (3, 'a/3.png'), (4, 'a/4.png');
INSERT INTO core_pin VALUES
  (1, 'https://example.com/1.png', 'https://example.com/', 'Lemon', '2020-01-01 10:00:00.5', 1, 1, 0),
  (2, NULL, NULL, NULL, '2020-01-02 10:00:00', 2, 1, 1),
  (3, NULL, '', 'Loose', '2020-01-03 10:00:00', 3, 1, 0),
  (4, NULL, NULL, 'His', '2020-01-04 10:00:00', 4, 2, 1);
INSERT INTO core_board VALUES
  (1, 'Cakes', '2019-01-01 10:00:00', 1, 0), (2, 'Gifts', '2019-01-02 10:00:00', 1, 1), (3, 'Bikes', '2019-01-03 10:00:00', 2, 0);
INSERT INTO core_board_pins VALUES (1, 1, 1), (2, 2, 1), (3, 1, 2), (4, 1, 4), (5, 3, 3);
INSERT INTO taggit_tag VALUES (1, 'sour fruit');
INSERT INTO taggit_taggeditem VALUES (1, 1, 1);
